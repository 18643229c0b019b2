package dev.engram.index.internal.facts;

import dev.engram.index.Fact;
import dev.engram.index.Order;
import dev.engram.index.Tuple;
import org.jspecify.annotations.Nullable;

/**
 * A live fact, as a {@link FactSource} returns it.
 *
 * @param address where its source keeps it; it means nothing to any other source
 * @param version the record that it is a field of, if it is one
 */
public record StoredFact(
        Fact fact, Order order, long address, @Nullable EntityVersion version) {
    public StoredFact(Fact fact, Order order, long address) {
        this(fact, order, address, null);
    }

    public Tuple tuple() {
        return fact.tuple();
    }
}

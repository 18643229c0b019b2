package dev.engram.index.internal.facts;

import dev.engram.index.Fact;
import dev.engram.index.Order;
import dev.engram.index.Tuple;

/**
 * A live fact, as a {@link FactSource} returns it.
 *
 * @param address where its source keeps it; it means nothing to any other source
 */
public record StoredFact(Fact fact, Order order, long address) {
    public Tuple tuple() {
        return fact.tuple();
    }
}

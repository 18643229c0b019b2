package dev.engram.index.internal.store;

import dev.engram.index.Order;
import dev.engram.index.internal.facts.StoredFact;
import java.util.Comparator;

/**
 * A row that was read from Lucene.
 *
 * @param order its fact's; an entry without facts has that of the next fact of its document
 * @param address its entry's
 */
record Row(Order order, long address) {
    static final Comparator<Row> NEWEST_FIRST =
            Comparator.comparing(Row::order).thenComparingLong(Row::address).reversed();

    boolean isNewerThan(Row other) {
        return NEWEST_FIRST.compare(this, other) < 0;
    }

    StoredFact fact(Tables tables) {
        return fact(Entry.load(tables, address));
    }

    StoredFact fact(Entry entry) {
        return new StoredFact(entry.facts().get(order.place() - entry.place()), order, address, entry.version());
    }
}

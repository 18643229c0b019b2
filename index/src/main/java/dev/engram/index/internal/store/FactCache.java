package dev.engram.index.internal.store;

import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.StoredFact;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The facts of the rows that were read lately. A row of a segment never changes, and a deleted one is never asked for,
 * so nothing here goes stale. Safe for many threads.
 */
final class FactCache {
    /** In characters. With the number of slots, it keeps the cache within about a sixth of the heap. */
    private static final int LARGEST = 128;

    private static final int SLOTS =
            Integer.highestOneBit((int) Math.min(1 << 19, Runtime.getRuntime().maxMemory() / 3500));

    private record Slot(Object segment, int row, StoredFact fact) {}

    private final AtomicReferenceArray<Slot> slots = new AtomicReferenceArray<>(SLOTS);

    @Nullable
    StoredFact get(Object segment, int row) {
        Slot slot = slots.get(index(segment, row));
        return slot != null && slot.row() == row && slot.segment().equals(segment) ? slot.fact() : null;
    }

    void put(Object segment, int row, StoredFact fact) {
        Tuple tuple = fact.tuple();
        if (tuple.subject().text().length()
                        + tuple.relation().text().length()
                        + tuple.object().text().length()
                <= LARGEST) {
            slots.lazySet(index(segment, row), new Slot(segment, row, fact));
        }
    }

    private static int index(Object segment, int row) {
        return (segment.hashCode() + row) & (SLOTS - 1);
    }
}

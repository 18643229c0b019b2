package dev.engram.index.internal.store;

import dev.engram.index.internal.facts.StoredTable;
import java.lang.ref.SoftReference;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/**
 * The tables that were read lately, by the address of their first row, for as long as the heap has room. An address is
 * never used again, so nothing here goes stale. Safe for many threads.
 */
final class TableCache {
    private static final int MOST = 4096;

    private final Map<Long, SoftReference<StoredTable>> tables = new ConcurrentHashMap<>();

    /** Questions that come together for a large table wait for one reading of it. */
    StoredTable get(long address, Supplier<StoredTable> reading) {
        if (tables.size() >= MOST) {
            tables.clear();
        }
        AtomicReference<StoredTable> held = new AtomicReference<>();
        tables.compute(address, (unused, known) -> {
            StoredTable table = known == null ? null : known.get();
            held.set(table == null ? reading.get() : table);
            return new SoftReference<>(held.get());
        });
        return Objects.requireNonNull(held.get());
    }
}

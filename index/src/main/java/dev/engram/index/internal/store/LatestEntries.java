package dev.engram.index.internal.store;

import dev.engram.index.Citation;
import dev.engram.index.internal.facts.StoredFact;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * Reads the entries of one question's latest facts. Such a fact is read once and then cited, so the last few are kept
 * here, and their blocks stay out of RocksDB's cache. Safe for many threads.
 */
final class LatestEntries {
    private static final int SLOTS = 31;

    private final AtomicReferenceArray<Cited> slots = new AtomicReferenceArray<>(SLOTS);

    private record Cited(long address, Entry.Stored stored) {}

    StoredFact fact(Tables tables, Row row) {
        Entry.Stored stored = Entry.Stored.read(tables.requireOnce(Table.CONTENTS, Table.key(row.address())));
        slots.lazySet(Math.floorMod(row.address(), SLOTS), new Cited(row.address(), stored));
        return row.fact(stored.entry());
    }

    Citation cite(Tables tables, long address) {
        Cited kept = slots.get(Math.floorMod(address, SLOTS));
        Entry.Stored stored = kept != null && kept.address() == address
                ? kept.stored()
                : Entry.Stored.read(tables.require(Table.CONTENTS, Table.key(address)));
        String id = stored.id();
        return stored.entry()
                .citation(
                        id == null
                                ? Header.load(tables, Address.serial(address)).id()
                                : id);
    }
}

package dev.engram.index.internal.store;

import dev.engram.index.EngramException;
import dev.engram.index.ModelMismatchException;
import dev.engram.index.Space;
import dev.engram.index.SpaceStats;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.lucene.util.BytesRef;

/**
 * Makes, drops and switches spaces. What is dropped is out of reach at once, and its documents are removed by {@link
 * #tidy}. A step holds the ledger's monitor, so that no write comes between its reading and its transaction.
 */
public final class Lifecycle {
    /** Is there once every row of ids has been sealed. */
    static final byte[] SEALED_KEY = Table.key("sealed");

    private final Ledger ledger;
    private final Tables tables;

    /** Seeking from the start would step over all the keys that were deleted so far. */
    private byte[] tidiedUpTo = Table.key(0);

    public Lifecycle(Database database, Ledger ledger) {
        this.ledger = ledger;
        this.tables = Tables.latest(database);
    }

    public List<Space> spaces() {
        return SpaceRecord.spaces(tables);
    }

    public Map<String, SpaceStats> stats() {
        return SpaceRecord.all(tables).stream()
                .filter(space -> !space.isNext())
                .collect(Collectors.toMap(SpaceRecord::key, SpaceRecord::stats));
    }

    public Optional<Space> space(String name, boolean next) {
        return Optional.ofNullable(SpaceRecord.find(tables, name, next)).map(SpaceRecord::space);
    }

    public Optional<byte[]> model(String hash) {
        return Optional.ofNullable(tables.get(Table.MODELS, Table.key(hash)));
    }

    public int create(List<Space> spaces, Function<String, byte[]> models) {
        synchronized (ledger) {
            List<Space> missing = new ArrayList<>();
            for (Space wanted : new LinkedHashSet<>(spaces)) {
                Space existing = space(wanted.name(), false).orElse(null);
                if (existing == null) {
                    missing.add(wanted);
                } else if (!existing.model().equals(wanted.model())) {
                    throw new ModelMismatchException(wanted, existing.model());
                }
            }
            if (!missing.isEmpty()) {
                ledger.transact(work -> {
                    missing.stream().map(Space::model).distinct().forEach(hash -> work.keepModel(hash, models));
                    missing.forEach(space -> work.createSpace(space, false));
                });
            }
            return missing.size();
        }
    }

    public boolean drop(String name) {
        synchronized (ledger) {
            if (space(name, false).isEmpty()) {
                return false;
            }
            change(work -> {
                work.dropSpace(name, false);
                work.dropSpace(name, true);
            });
            return true;
        }
    }

    public void beginNext(Space next, Function<String, byte[]> models) {
        synchronized (ledger) {
            SpaceRecord.require(tables, next.name());
            if (!space(next.name(), true).equals(Optional.of(next))) {
                change(work -> {
                    work.dropSpace(next.name(), true);
                    work.keepModel(next.model(), models);
                    work.createSpace(next, true);
                });
            }
        }
    }

    public void dropNext(String name) {
        synchronized (ledger) {
            if (space(name, true).isPresent()) {
                change(work -> work.dropSpace(name, true));
            }
        }
    }

    public boolean switchTo(Space next, boolean onlyIfComplete) {
        synchronized (ledger) {
            if (!space(next.name(), true).equals(Optional.of(next))) {
                throw abandoned(next);
            }
            if (onlyIfComplete && documents(next.name(), true) != documents(next.name(), false)) {
                return false;
            }
            change(work -> work.switchToNext(next.name()));
            return true;
        }
    }

    public static EngramException abandoned(Space next) {
        return new EngramException(
                "The space \"" + next.name() + "\" is no longer being moved to the model " + next.model() + ".");
    }

    public long documents(String name, boolean next) {
        SpaceRecord space = SpaceRecord.find(tables, name, next);
        return space == null ? 0 : space.counts().documents();
    }

    /** Removes one batch of what was dropped, and returns whether there was any. */
    public boolean tidy() {
        synchronized (ledger) {
            long space;
            try (Tables.Cursor dropped = tables.cursor(Table.DROPPED, Table.key(0), Table.key(Long.MAX_VALUE))) {
                if (!dropped.next()) {
                    return false;
                }
                space = Table.number(dropped.key());
            }
            byte[] from = Table.number(tidiedUpTo) == space ? tidiedUpTo : Table.key(space);
            Map<BytesRef, Version> batch = new LinkedHashMap<>();
            try (Tables.Cursor ids = tables.cursor(Table.IDS, from, Table.key(space + 1))) {
                while (batch.size() < Ledger.DELETES_AT_ONCE && ids.next()) {
                    from = ids.key();
                    batch.put(new BytesRef(from), Version.read(ids.value()));
                }
            }
            ledger.transact(work -> {
                batch.forEach((key, version) -> work.purge(key.bytes, version));
                if (batch.size() < Ledger.DELETES_AT_ONCE) {
                    work.finishPurge(space);
                }
            });
            tidiedUpTo = from;
            return true;
        }
    }

    boolean isSealed() {
        return tables.has(Table.META, SEALED_KEY);
    }

    /** Goes once through all ids. If it is cut short, it has to be run again before any other write. */
    void seal(Seal seal) {
        synchronized (ledger) {
            ledger.transact(work -> work.keepSeal(seal));
            for (SpaceRecord space : SpaceRecord.all(tables)) {
                byte[] start = Table.key(space.number());
                try (Tables.Cursor ids = tables.cursor(Table.IDS, start, Table.endOfPrefix(start))) {
                    for (boolean more = ids.next(); more; ) {
                        Map<String, Version> batch = new HashMap<>();
                        for (; more && batch.size() < Ledger.DELETES_AT_ONCE; more = ids.next()) {
                            batch.put(Table.id(ids.key()), Version.read(ids.value()));
                        }
                        ledger.transact(work -> batch.forEach((id, version) -> work.seal(space, id, version)));
                    }
                }
            }
            ledger.transact(Transaction::finishSealing);
        }
    }

    void tidyAll() {
        for (boolean more = true; more; ) {
            more = tidy();
        }
    }

    private void change(Consumer<Transaction> work) {
        ledger.transact(work.andThen(Transaction::dropUnusedModels));
    }
}

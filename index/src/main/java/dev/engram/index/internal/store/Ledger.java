package dev.engram.index.internal.store;

import dev.engram.index.DocumentSummary;
import dev.engram.index.Filter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** The one writer of the truth. Its transactions run one at a time, and each takes the next position. */
public final class Ledger {
    /** How many documents one transaction of a long delete removes. */
    static final int DELETES_AT_ONCE = 2000;

    private final Database database;
    private final Tables tables;
    private final AtomicLong settled = new AtomicLong();
    private volatile long position;

    /** Also clears away what a killed process left half done. */
    public Ledger(Database database) {
        this.database = database;
        this.tables = Tables.latest(database);
        position = Counters.read(tables).position();
        settled.set(position);
        if (!database.isReadOnly()) {
            tables.forEach(Table.STAGES, StagedDocument.TEMPORARY, (key, draft) -> transact(work -> work.discard(key)));
        }
    }

    public long position() {
        return position;
    }

    /** The position that a read must see: all but the batches whose writers have not been told yet. */
    public long settled() {
        return settled.get();
    }

    public void settle(long reached) {
        settled.accumulateAndGet(reached, Math::max);
    }

    public Receipt apply(List<? extends Change> batch) {
        if (!batch.stream().allMatch(change -> change instanceof Change.Delete || change instanceof Change.Discard)) {
            database.folder().checkRoom();
            database.folder().markCurrent();
        }
        return batch.isEmpty() ? new Receipt(position, 0, 0) : commit(work -> batch.forEach(work::apply));
    }

    /** Deletes the documents that a filter admits and that are before a time. Other writes may come between its batches. */
    public Receipt deleteWhere(String name, Filter filter, long before) {
        String prefix = filter.prefix();
        String from = prefix;
        long deleted = 0;
        for (boolean more = true; more; ) {
            synchronized (this) {
                // Looked up for each batch, because the space can switch to its next generation meanwhile.
                long space = SpaceRecord.require(tables, name).number();
                List<Change> deletes = new ArrayList<>();
                try (Tables.Cursor ids =
                        tables.cursor(Table.IDS, Table.key(space, from), Table.endOfPrefix(Table.key(space, prefix)))) {
                    more = ids.next();
                    for (int seen = 0; more && seen < DELETES_AT_ONCE; seen++) {
                        Version version = Version.read(ids.value());
                        DocumentSummary document = version.isLive()
                                ? Header.load(tables, version.serial()).summary()
                                : null;
                        if (document != null && document.time() < before && filter.admits(document)) {
                            deletes.add(new Change.Delete(name, Table.id(ids.key())));
                        }
                        more = ids.next();
                    }
                    from = more ? Table.id(ids.key()) : from;
                }
                deleted += apply(deletes).deleted();
            }
        }
        return new Receipt(position, 0, deleted);
    }

    public Optional<String> fingerprint(String name, String id) {
        return Optional.ofNullable(SpaceRecord.find(tables, name, false))
                .map(space -> Header.find(tables, space.number(), id))
                .map(Header::fingerprint);
    }

    /** Waits for a transaction in progress, so that a snapshot taken next is at least at these offsets. */
    public synchronized Map<String, Long> offsets() {
        settle(position);
        Map<String, Long> offsets = new HashMap<>();
        tables.forEach(Table.OFFSETS, "", (source, next) -> offsets.put(Table.name(source), Table.number(next)));
        return Map.copyOf(offsets);
    }

    public int stagedParts(Stage stage) {
        byte[] draft = tables.get(Table.STAGES, Table.key(StagedDocument.key(stage)));
        return draft == null ? 0 : StagedDocument.read(draft).parts();
    }

    Receipt transact(Consumer<Transaction> work) {
        Receipt receipt = commit(work);
        settle(receipt.position());
        return receipt;
    }

    private synchronized Receipt commit(Consumer<Transaction> work) {
        try (Edits edits = new Edits(database)) {
            Transaction transaction = new Transaction(edits, tables);
            work.accept(transaction);
            Receipt receipt = transaction.commit();
            database.acknowledge(receipt.position());
            position = receipt.position();
            return receipt;
        }
    }
}

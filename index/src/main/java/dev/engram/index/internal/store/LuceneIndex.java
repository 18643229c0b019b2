package dev.engram.index.internal.store;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.LogByteSizeMergePolicy;
import org.apache.lucene.index.MergePolicy;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.index.Term;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.NoLockFactory;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A Lucene writer and the position that it has reached. One thread has it at a time. After any failure it may hold half
 * of a document, and must be {@linkplain #abandon abandoned}.
 */
final class LuceneIndex {
    private static final System.Logger LOG = System.getLogger(LuceneIndex.class.getName());

    /** The name of the last commit, and its position, as RocksDB has them. The log before that position is gone. */
    private static final byte[] COMMIT_KEY = Table.key("lucene-commit");

    /** An index whose rows have another layout is rebuilt, so changing {@link Rows} changes no format but this. */
    private static final String TODAYS_LAYOUT = "4";

    private static final String LAYOUT = "layout";
    private static final String NAME = "name";
    private static final String PARENT = "parent";
    private static final String POSITION = "position";

    /** Bounds the work of catching up after a kill. A batch counts as some rows, so that the log stays short too. */
    private static final long ROWS_A_COMMIT = 500_000;

    private static final long ROWS_A_BATCH = 10;

    private final Database database;
    private final IndexWriter writer;
    private final Rows rows = new Rows();
    private long position;
    private long uncommitted;

    /** The last commit, whose files may still be on their way to the disk. */
    private CompletableFuture<Void> committing = CompletableFuture.completedFuture(null);

    private LuceneIndex(Database database, IndexWriter writer, long position) {
        this.database = database;
        this.writer = writer;
        this.position = position;
    }

    /** Opens Lucene's last commit, if it is whole and belongs to these tables. */
    static @Nullable LuceneIndex open(Database database, Tables tables, Directory directory) throws IOException {
        Long committed = soundPosition(tables, directory);
        return committed == null ? null : new LuceneIndex(database, new IndexWriter(directory, config()), committed);
    }

    /** The position of the last commit in a folder, whatever the layout of its rows; 0 if none can be read. */
    static long committedPosition(Path folder) {
        if (!Files.isDirectory(folder)) {
            return 0;
        }
        try (Directory directory = FSDirectory.open(folder, NoLockFactory.INSTANCE)) {
            return Long.parseLong(
                    SegmentInfos.readLatestCommit(directory).getUserData().getOrDefault(POSITION, "0"));
        } catch (IOException | RuntimeException e) {
            LOG.log(System.Logger.Level.DEBUG, "Lucene's last commit cannot be read", e);
            return 0;
        }
    }

    static LuceneIndex rebuild(Database database, Tables tables, Directory directory) throws IOException {
        for (String file : directory.listAll()) {
            directory.deleteFile(file);
        }
        LuceneIndex index = new LuceneIndex(
                database,
                new IndexWriter(directory, config()),
                Counters.read(tables).position());
        try {
            index.add(tables, 0, Address.serial(Long.MAX_VALUE) - 1);
            if (!database.isReadOnly()) {
                index.commit();
            }
            return index;
        } catch (IOException | RuntimeException e) {
            index.abandon();
            throw e;
        }
    }

    /** Applies the change log up to the position of some frozen tables, and returns that position. */
    long catchUp(Tables tables) throws IOException {
        try (Tables.Cursor log = tables.cursor(Table.LOG, Table.key(position + 1), Table.key(Long.MAX_VALUE))) {
            while (log.next()) {
                apply(tables, LogRecord.read(log.value()));
                position = Table.number(log.key());
            }
        }
        if (committing.isDone()) {
            awaitCommit();
            if (uncommitted >= ROWS_A_COMMIT && !database.isReadOnly()) {
                beginCommit();
            }
        }
        return position;
    }

    DirectoryReader reader() throws IOException {
        return DirectoryReader.open(writer);
    }

    /** Any thread may call this, at any time. It returns when no segment has a deleted row. */
    void mergeDeletes() throws IOException {
        // A segment that was being merged already is passed over by the first call.
        writer.forceMergeDeletes(true);
        writer.forceMergeDeletes(true);
    }

    /** Waits for the merges in progress, so that a run of short commands does not pile up segments. */
    void close() throws IOException {
        commitChanges();
        writer.close();
    }

    void commitChanges() throws IOException {
        if (uncommitted > 0) {
            beginCommit();
        }
        awaitCommit();
    }

    void abandon() {
        IOUtils.closeWhileHandlingException(this::awaitCommit, writer::rollback);
    }

    /** A document that a later batch removed is not in the tables, and so is never added. */
    private void apply(Tables tables, LogRecord batch) throws IOException {
        for (long serial : batch.removed()) {
            writer.deleteDocuments(new Term(Rows.DOCUMENT, TermBytes.document(serial)));
        }
        int first = 0;
        for (int i = 1; i <= batch.added().size(); i++) {
            if (i == batch.added().size()
                    || batch.added().get(i) != batch.added().get(i - 1) + 1) {
                add(tables, batch.added().get(first), batch.added().get(i - 1));
                first = i;
            }
        }
        uncommitted += ROWS_A_BATCH + batch.removed().size();
    }

    /** Adds the live documents in a run of serial numbers. */
    private void add(Tables tables, long first, long last) throws IOException {
        try (Tables.Cursor contents = tables.cursor(Table.CONTENTS, Address.key(first, 0), Address.key(last + 1, 0))) {
            Header header = null;
            while (contents.next()) {
                long address = Table.number(contents.key());
                long serial = Address.serial(address);
                if (address == Address.of(serial, 0)) {
                    header = Header.read(serial, contents.value());
                } else if (header != null && header.serial() == serial) {
                    rows.add(writer::addDocument, header, address, Entry.read(contents.value()));
                    uncommitted++;
                }
            }
        }
    }

    /** Returns when it is durable. */
    void commit() throws IOException {
        beginCommit();
        awaitCommit();
    }

    /**
     * Returns when it is settled which rows the commit has. Another thread waits for the disk, so that writes and
     * their readers do not. Lucene commits first. If the process dies before RocksDB hears of it, the commit is known
     * by its parent.
     */
    void beginCommit() throws IOException {
        awaitCommit();
        Commit parent = Commit.read(Tables.latest(database));
        Commit commit = new Commit(UUID.randomUUID().toString(), position);
        Map<String, String> data = Map.of(
                NAME, commit.name(), PARENT, parent.name(), POSITION, Long.toString(position), LAYOUT, TODAYS_LAYOUT);
        CompletableFuture<Void> settled = new CompletableFuture<>();
        // Lucene asks for this after it has flushed the commit's rows, and lists its segments before any later flush.
        writer.setLiveCommitData(() -> {
            settled.complete(null);
            return data.entrySet().iterator();
        });
        committing = CompletableFuture.runAsync(
                () -> complete(parent, commit), task -> new Thread(task, "engram-commit").start());
        CompletableFuture.anyOf(settled, committing)
                .handle((value, failure) -> true)
                .join();
        uncommitted = 0;
    }

    /** Throws if the last commit failed. */
    void awaitCommit() throws IOException {
        try {
            committing.join();
        } catch (CompletionException e) {
            Throwable cause = requireNonNullElse(e.getCause(), e);
            throw IOUtils.rethrowAlways(
                    cause instanceof UncheckedIOException failure ? requireNonNull(failure.getCause()) : cause);
        }
    }

    private void complete(Commit parent, Commit commit) {
        try (Edits edits = new Edits(database)) {
            writer.commit();
            edits.erase(Table.LOG, parent.position() + 1, commit.position());
            edits.put(
                    Table.META,
                    COMMIT_KEY,
                    new RecordWriter()
                            .text(commit.name())
                            .number(commit.position())
                            .toBytes());
            edits.commit();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static @Nullable Long soundPosition(Tables tables, Directory directory) {
        String expected = Commit.read(tables).name();
        try (DirectoryReader reader = DirectoryReader.open(directory)) {
            Map<String, String> data = reader.getIndexCommit().getUserData();
            long position = Long.parseLong(data.getOrDefault(POSITION, ""));
            if (!TODAYS_LAYOUT.equals(data.get(LAYOUT))
                    || !(expected.equals(data.get(NAME)) || expected.equals(data.get(PARENT)))) {
                return null;
            }
            for (LeafReaderContext leaf : reader.leaves()) {
                leaf.reader().checkIntegrity();
            }
            return position;
        } catch (IOException | RuntimeException e) {
            LOG.log(System.Logger.Level.DEBUG, "Lucene's last commit cannot be used", e);
            return null;
        }
    }

    private static IndexWriterConfig config() {
        return new IndexWriterConfig()
                .setIndexSort(Rows.NEWEST_FIRST)
                .setRAMBufferSizeMB(64)
                .setUseCompoundFile(false)
                .setMaxFullFlushMergeWaitMillis(0)
                .setMergePolicy(merging());
    }

    /** Merges only neighbours. Where facts arrive in the order of time, a hop then finds its own in the first it tries. */
    private static MergePolicy merging() {
        LogByteSizeMergePolicy policy = new LogByteSizeMergePolicy();
        policy.setMinMergeMB(0.25);
        policy.setMergeFactor(8);
        return policy;
    }

    private record Commit(String name, long position) {
        static Commit read(Tables tables) {
            byte[] bytes = tables.get(Table.META, COMMIT_KEY);
            if (bytes == null) {
                return new Commit("", 0);
            }
            RecordReader in = new RecordReader(bytes);
            return new Commit(in.text(), in.number());
        }
    }
}

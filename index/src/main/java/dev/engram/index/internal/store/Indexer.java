package dev.engram.index.internal.store;

import dev.engram.index.DiskFullException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.store.AlreadyClosedException;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.NRTCachingDirectory;
import org.apache.lucene.store.NoLockFactory;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Keeps Lucene in step with RocksDB, and pairs the two into snapshots. Writers feed Lucene. They reopen it too while
 * reads keep coming, so that no read waits for a write; otherwise the next reader does. If Lucene fails, the next call
 * goes back to its last commit and catches up from the change log.
 */
public final class Indexer {
    private static final System.Logger LOG = System.getLogger(Indexer.class.getName());

    /** Reads keep coming if the last was so many nanoseconds ago at most. */
    private static final long LATELY = 100_000_000;

    private final Database database;
    private final Path path;
    private final Directory directory;
    private final FactCache cache = new FactCache();
    private final TableCache tableCache = new TableCache();
    private final EntityCache entityCache = new EntityCache();
    private @Nullable LuceneIndex index;
    private volatile @Nullable Moment current;
    private volatile long lastRead = System.nanoTime() - LATELY;
    private boolean distrusted;
    private boolean wasRebuilt;

    public Indexer(Database database, Path path) {
        this.database = database;
        this.path = path;
        try {
            // The store's own lock covers this folder. Readers can outlive the store, so only a spill is ever closed.
            directory = database.isReadOnly()
                    ? new Overlay(path, Spill.of(database))
                    : new NRTCachingDirectory(FSDirectory.open(path, NoLockFactory.INSTANCE), 2, 16);
        } catch (IOException e) {
            throw database.failure("open", e);
        }
        // A reader waits for its first snapshot, since an export or a backup takes none.
        if (!database.isReadOnly()) {
            commitAtOpening();
        }
    }

    /** A disk that has no room for the log's rows is found out here, while the store can still be opened to read. */
    private synchronized void commitAtOpening() {
        try {
            catchUp().commitChanges();
        } catch (IOException e) {
            throw abandon(e);
        }
    }

    /** Indexes what has been written. That is durable already, so a failure here is left for the next read to report. */
    public void follow(long position) {
        try {
            feed(position);
        } catch (RuntimeException e) {
            LOG.log(System.Logger.Level.WARNING, e.getMessage());
        }
    }

    /** A snapshot at a position that is durable, or at a later one. */
    public Snapshot snapshot(long position) {
        lastRead = System.nanoTime();
        return new StoreSnapshot(moment(position));
    }

    /**
     * Merges away the rows of deleted documents, and the files that held them. Reads and writes go on meanwhile.
     *
     * @return RocksDB's sequence number; only a snapshot from before it can still hold such files
     */
    public long expunge() {
        database.checkWritable();
        try {
            // Another thread may write while this one waits for the merges.
            catchUp().mergeDeletes();
            synchronized (this) {
                replaceCurrent(null);
                catchUp().commit();
                return database.rocks().getLatestSequenceNumber();
            }
        } catch (IOException | AlreadyClosedException e) {
            throw database.failure("index", e);
        }
    }

    /** Returns a moment with a reference for the caller. */
    Moment moment(long position) {
        Moment moment = current;
        while (moment != null && moment.position() >= position) {
            if (moment.tryRetain()) {
                return moment;
            }
            moment = current;
        }
        return reopen(position);
    }

    /** Reads and writes wait until it is done. */
    synchronized void rebuild() {
        database.checkWritable();
        replaceCurrent(null);
        dropIndex();
        distrusted = true;
        catchUp();
    }

    /** Whether the index had to be rebuilt since this was last asked. */
    synchronized boolean takeWasRebuilt() {
        boolean was = wasRebuilt;
        wasRebuilt = false;
        return was;
    }

    /** An open reader does not notice that its files were removed. */
    synchronized void verifyLastCommit() throws IOException {
        if (database.isReadOnly()) {
            return;
        }
        if (index != null) {
            index.awaitCommit();
        }
        DirectoryReader.open(directory).close();
    }

    public synchronized void close() {
        replaceCurrent(null);
        if (database.isReadOnly()) {
            dropIndex();
            IOUtils.closeWhileHandlingException(directory);
            return;
        }
        try {
            if (index != null) {
                index.close();
            }
        } catch (IOException | RuntimeException e) {
            RuntimeException failure = abandon(e);
            // The change log keeps what Lucene has not committed.
            if (!(failure instanceof DiskFullException)) {
                throw failure;
            }
        }
    }

    private synchronized void feed(long position) {
        Moment moment = current;
        if (moment != null && moment.position() >= position) {
            return;
        }
        catchUp();
        if (System.nanoTime() - lastRead < LATELY) {
            reopen(position).release();
        } else {
            // Or it would hold on to the files of what has been deleted.
            replaceCurrent(null);
        }
    }

    private synchronized LuceneIndex catchUp() {
        Tables tables = Tables.frozen(database);
        try {
            LuceneIndex open = index(tables);
            open.catchUp(tables);
            return open;
        } catch (IOException | RuntimeException e) {
            throw abandon(e);
        } finally {
            tables.release();
        }
    }

    /** Returns a moment with a reference for the caller. */
    private synchronized Moment reopen(long position) {
        Moment moment = current;
        if (moment != null && moment.position() >= position && moment.tryRetain()) {
            return moment;
        }
        Tables tables = Tables.frozen(database);
        try {
            LuceneIndex open = index(tables);
            moment = new Moment(database, open.catchUp(tables), tables, open.reader(), cache, tableCache, entityCache);
        } catch (IOException | RuntimeException e) {
            tables.release();
            throw abandon(e);
        }
        moment.tryRetain();
        replaceCurrent(moment);
        return moment;
    }

    private LuceneIndex index(Tables tables) throws IOException {
        if (index == null && !distrusted) {
            index = LuceneIndex.open(database, tables, directory);
        }
        if (index == null) {

            if (database.isReadOnly()) {
                LOG.log(
                        System.Logger.Level.WARNING,
                        "The index at " + path + " is missing, damaged or outdated, and"
                                + " cannot be written. Building one for this run.");
            } else if (Counters.read(tables).position() > 0) {
                Files.createDirectories(path);
                LOG.log(
                        System.Logger.Level.WARNING,
                        directory.listAll().length == 0
                                ? "There is no index at " + path + " yet. Building it."
                                : "The index at " + path + " is damaged or outdated. Rebuilding it.");
                wasRebuilt = true;
            }
            index = LuceneIndex.rebuild(database, tables, directory);
            distrusted = false;
        }
        return index;
    }

    private void replaceCurrent(@Nullable Moment next) {
        Moment previous = current;
        current = next;
        if (previous != null) {
            previous.release();
        }
    }

    private RuntimeException abandon(Exception cause) {
        dropIndex();
        return database.failure("index", cause);
    }

    private void dropIndex() {
        if (index != null) {
            index.abandon();
            index = null;
        }
    }
}

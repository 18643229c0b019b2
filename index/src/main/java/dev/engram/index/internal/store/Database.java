package dev.engram.index.internal.store;

import static java.util.Objects.requireNonNull;

import dev.engram.index.DiskFullException;
import dev.engram.index.EngramException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.CompactRangeOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.WriteBatch;

/**
 * The owner of RocksDB's native handles and of a reference to the folder. The store holds one reference to it and each
 * frozen {@link Tables} another; the last {@link #release} closes it.
 */
public final class Database {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final Duration POLL = Duration.ofMillis(10);

    private final StoreFolder folder;
    private final AtomicInteger references = new AtomicInteger(1);
    private final Rocks rocks;

    /** Null if it can be written. */
    private final @Nullable Obstacle obstacle;

    private final @Nullable Witness witness;

    private Database(StoreFolder folder, Function<Recovery, Rocks> opening) {
        this.folder = folder;
        obstacle = folder.obstacle();
        try {
            rocks = opening.apply(new Recovery(folder));
        } catch (RuntimeException e) {
            folder.release();
            throw e;
        }
        try {
            witness = obstacle == null ? new Witness(folder, rocks.position()) : null;
        } catch (RocksDBException e) {
            rocks.close();
            folder.release();
            throw failure("open", e);
        }
    }

    /** Takes over a reference to the folder, and gives it up if opening fails. */
    public static Database open(StoreFolder folder) {
        return new Database(folder, Recovery::open);
    }

    /** Makes a store that has lost writes pass for whole. */
    static void acceptLoss(StoreFolder folder) {
        new Database(folder, Recovery::acceptLoss).release();
    }

    public void release() {
        if (references.decrementAndGet() > 0) {
            return;
        }
        if (witness != null) {
            flushLog();
        }
        rocks.close();
        if (witness != null) {
            witness.close();
        }
        folder.release();
    }

    /** Waits for the snapshots from before a sequence number, and rewrites every file without what was deleted by then. */
    void compact(long sequence) {
        checkWritable();
        try (CompactRangeOptions all = new CompactRangeOptions()
                .setBottommostLevelCompaction(CompactRangeOptions.BottommostLevelCompaction.kForce)) {
            awaitSnapshots(sequence);
            rocks.flush();
            for (Table table : Table.values()) {
                rocks().compactRange(family(table), null, null, all);
            }
            // A new manifest starts with the files from before its change, so it takes one more change.
            rocks().delete(family(Table.META), Table.key("none"));
            rocks.flush();
            // A background job removes the files that it has replaced as its last step.
            rocks().pauseBackgroundWork();
            rocks().continueBackgroundWork();
        } catch (RocksDBException e) {
            throw failure("compact", e);
        }
    }

    public StoreFolder folder() {
        return folder;
    }

    boolean isReadOnly() {
        return obstacle != null;
    }

    void checkWritable() {
        if (obstacle != null) {
            throw obstacle.refusal(folder.path());
        }
    }

    /** Only one who holds a reference may take another. */
    void retain() {
        references.incrementAndGet();
    }

    /** Returns once the batch is on disk. No reader sees it before then. */
    synchronized void write(WriteBatch batch) {
        checkWritable();
        try {
            rocks.write(batch);
        } catch (RocksDBException e) {
            throw failure("write to", e);
        }
    }

    /** From now on, a RocksDB that ends before this position is damaged. */
    void acknowledge(long position) {
        requireNonNull(witness).reach(position);
    }

    /** Reads every file against its checksums. RocksDB's own check leaves out the files of models. */
    void verify() throws RocksDBException {
        rocks().verifyChecksum();
        try (RocksIterator models = rocks().newIterator(family(Table.MODELS))) {
            models.seekToFirst();
            while (models.isValid()) {
                models.next();
            }
            models.status();
        }
    }

    RocksDB rocks() {
        return rocks.db();
    }

    ColumnFamilyHandle family(Table table) {
        return rocks.family(table);
    }

    EngramException failure(String verb, Exception cause) {
        if (Obstacle.behind(cause) == Obstacle.FULL) {
            return new DiskFullException(folder.path(), cause);
        }
        if (cause instanceof EngramException told && Recovery.isDamage(cause)) {
            return told;
        }
        return new EngramException(
                "Cannot " + verb + " the store at " + folder.path() + ": "
                        + (Recovery.isDamage(cause)
                                ? "it is damaged (" + cause.getMessage() + "). " + Recovery.REMEDY
                                : cause.getMessage()),
                cause);
    }

    private void awaitSnapshots(long sequence) throws RocksDBException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            // It is 0 if there is no snapshot.
            long oldest = rocks().getLongProperty("rocksdb.oldest-snapshot-sequence");
            if (oldest == 0 || oldest >= sequence) {
                return;
            }
            if (System.nanoTime() - deadline > 0) {
                throw new EngramException(
                        "The store at " + folder.path() + " was not purged, because an export, a"
                                + " backup or another long read still has the deleted documents. Purge again when it has ended.");
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
    }

    /** A closed store then has nothing in its log, whose end has no checksum to vouch for it. */
    private void flushLog() {
        try {
            rocks.flush();
        } catch (RocksDBException e) {
            System.getLogger(Database.class.getName())
                    .log(System.Logger.Level.WARNING, "The store will open more slowly next time: " + e.getMessage());
        }
    }
}

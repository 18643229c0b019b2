package dev.engram.index.internal.store;

import static java.util.Objects.requireNonNull;

import dev.engram.index.DiskFullException;
import dev.engram.index.EngramException;
import java.util.concurrent.atomic.AtomicInteger;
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

    /** Rewrites every file, so that none holds what was deleted before the oldest open snapshot. */
    public void compact() {
        checkWritable();
        try (CompactRangeOptions all = new CompactRangeOptions()
                .setBottommostLevelCompaction(CompactRangeOptions.BottommostLevelCompaction.kForce)) {
            rocks.flush();
            for (Table table : Table.values()) {
                rocks().compactRange(family(table), null, null, all);
            }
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

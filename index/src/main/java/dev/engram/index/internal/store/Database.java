package dev.engram.index.internal.store;

import dev.engram.index.DiskFullException;
import dev.engram.index.EngramException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.rocksdb.AbstractNativeReference;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.Cache;
import org.rocksdb.Checkpoint;
import org.rocksdb.ColumnFamilyDescriptor;
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.ColumnFamilyOptions;
import org.rocksdb.CompactRangeOptions;
import org.rocksdb.CompressionType;
import org.rocksdb.DBOptions;
import org.rocksdb.FlushOptions;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.LRUCache;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

/**
 * The owner of RocksDB's native handles and of the folder's lock. The store holds one reference to it and each frozen
 * {@link Tables} another; the last {@link #release} closes it.
 */
public final class Database {
    private static final long MEGABYTE = 1 << 20;

    /** A shorter write-ahead log is replayed on opening in no time; flushing it would only leave tiny files. */
    private static final long WORTH_FLUSHING = MEGABYTE;

    private final StoreFolder folder;
    private final AtomicInteger references = new AtomicInteger(1);
    private final Deque<AbstractNativeReference> handles;
    private final Map<Table, ColumnFamilyHandle> families = new EnumMap<>(Table.class);
    private final RocksDB rocks;
    private final WriteOptions durably;
    private long writtenBytes;

    private Database(StoreFolder folder, Deque<AbstractNativeReference> handles) throws RocksDBException {
        this.folder = folder;
        this.handles = handles;
        // Lucene's folder is made second. With it there, a missing database was lost, and must not pass for a new one.
        boolean isNew = !Files.exists(folder.lucene());
        DBOptions options = own(new DBOptions())
                .setCreateIfMissing(isNew)
                .setCreateMissingColumnFamilies(isNew)
                .setMaxTotalWalSize(128 * MEGABYTE)
                // Or each log would take some hundred megabytes of the disk before it has any contents.
                .setAllowFAllocate(false)
                // A question reads a few blocks from anywhere, and a system call for each would be a fifth of its time.
                .setAllowMmapReads(true)
                .setInfoLogLevel(InfoLogLevel.WARN_LEVEL)
                .setKeepLogFileNum(2);
        Cache cache = own(new LRUCache(64 * MEGABYTE));
        List<ColumnFamilyDescriptor> descriptors = new ArrayList<>();
        for (Table table : Table.values()) {
            descriptors.add(new ColumnFamilyDescriptor(table.family(), options(table, cache)));
        }
        List<ColumnFamilyHandle> opened = new ArrayList<>();
        rocks = own(RocksDB.open(options, folder.rocksdb().toString(), descriptors, opened));
        for (Table table : Table.values()) {
            families.put(table, own(opened.get(families.size())));
        }
        durably = own(new WriteOptions()).setSync(true);
    }

    /** Takes over the folder's lock, and gives it up if opening fails. */
    public static Database open(StoreFolder folder) {
        RocksDB.loadLibrary();
        Deque<AbstractNativeReference> handles = new ArrayDeque<>();
        try {
            return new Database(folder, handles);
        } catch (RocksDBException e) {
            handles.forEach(AbstractNativeReference::close);
            folder.unlock();
            throw new EngramException("Cannot open the store at " + folder.path() + ": " + e.getMessage(), e);
        }
    }

    public void release() {
        if (references.decrementAndGet() == 0) {
            flushIfWorthIt();
            handles.forEach(AbstractNativeReference::close);
            folder.unlock();
        }
    }

    /** Links the files of this moment into a new scratch folder, which the caller removes. */
    public Path checkpoint() {
        Path path = folder.newScratch();
        try (Checkpoint checkpoint = Checkpoint.create(rocks)) {
            checkpoint.createCheckpoint(path.toString());
            return path;
        } catch (RocksDBException e) {
            throw failure("back up", e);
        }
    }

    /** Rewrites every file, so that none holds what was deleted before the oldest open snapshot. */
    public void compact() {
        try (FlushOptions wait = new FlushOptions().setWaitForFlush(true);
                CompactRangeOptions all = new CompactRangeOptions()
                        .setBottommostLevelCompaction(CompactRangeOptions.BottommostLevelCompaction.kForce)) {
            rocks.flush(wait, List.copyOf(families.values()));
            for (ColumnFamilyHandle family : families.values()) {
                rocks.compactRange(family, null, null, all);
            }
        } catch (RocksDBException e) {
            throw failure("compact", e);
        }
    }

    public StoreFolder folder() {
        return folder;
    }

    /** Only one who holds a reference may take another. */
    void retain() {
        references.incrementAndGet();
    }

    /** Returns once the batch is on disk. No reader sees it before then. */
    synchronized void write(WriteBatch batch) {
        try {
            rocks.write(durably, batch);
            writtenBytes += batch.getDataSize();
        } catch (RocksDBException e) {
            throw failure("write to", e);
        }
    }

    RocksDB rocks() {
        return rocks;
    }

    ColumnFamilyHandle family(Table table) {
        return Objects.requireNonNull(families.get(table));
    }

    EngramException failure(String verb, Exception cause) {
        // Neither Java nor Lucene has a type for this, and RocksDB's words hold the system's.
        for (Throwable reason = cause; reason != null; reason = reason.getCause()) {
            if (String.valueOf(reason.getMessage()).contains("No space left on device")) {
                return new DiskFullException(folder.path(), cause);
            }
        }
        return new EngramException(
                "Cannot " + verb + " the store at " + folder.path() + ": " + cause.getMessage(), cause);
    }

    private synchronized void flushIfWorthIt() {
        if (writtenBytes < WORTH_FLUSHING) {
            return;
        }
        try (FlushOptions wait = new FlushOptions().setWaitForFlush(true)) {
            rocks.flush(wait, List.copyOf(families.values()));
        } catch (RocksDBException e) {
            System.getLogger(Database.class.getName())
                    .log(System.Logger.Level.WARNING, "The store will open more slowly next time: " + e.getMessage());
        }
    }

    private ColumnFamilyOptions options(Table table, Cache cache) {
        BlockBasedTableConfig blocks = new BlockBasedTableConfig().setBlockCache(cache);
        if (table == Table.CONTENTS) {
            // A question reads a few entries from anywhere, and unpacks a block for each.
            blocks.setBlockSize(2048);
        }
        if (table == Table.IDS) {
            // Every write looks its id up, and most ids are new.
            blocks.setFilterPolicy(own(new BloomFilter(10)));
        }
        return own(new ColumnFamilyOptions())
                .setTableFormatConfig(blocks)
                .setCompressionType(CompressionType.LZ4_COMPRESSION)
                .setEnableBlobFiles(table == Table.MODELS)
                .setWriteBufferSize(32 * MEGABYTE);
    }

    /** Handles are closed in the reverse of the order in which they were made. */
    private <T extends AbstractNativeReference> T own(T handle) {
        handles.push(handle);
        return handle;
    }
}

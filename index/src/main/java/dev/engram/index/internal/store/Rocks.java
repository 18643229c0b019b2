package dev.engram.index.internal.store;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.engram.index.EngramException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.rocksdb.AbstractNativeReference;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.Cache;
import org.rocksdb.ColumnFamilyDescriptor;
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.ColumnFamilyOptions;
import org.rocksdb.CompressionType;
import org.rocksdb.DBOptions;
import org.rocksdb.FlushOptions;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.LRUCache;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.WALRecoveryMode;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

/** One opening of RocksDB, with its settings and native handles. */
final class Rocks implements AutoCloseable {
    private static final long MEGABYTE = 1 << 20;

    enum Access {
        /** Changes no file. */
        READ,
        WRITE,
        CREATE
    }

    private final Deque<AbstractNativeReference> handles = new ArrayDeque<>();
    private final Map<Table, ColumnFamilyHandle> families = new EnumMap<>(Table.class);
    private final RocksDB db;
    private final WriteOptions durably;

    Rocks(Path folder, Access access, WALRecoveryMode recovery) throws RocksDBException {
        loadLibrary();
        try {
            DBOptions options = options(access, recovery);
            Cache cache = own(new LRUCache(64 * MEGABYTE));
            List<ColumnFamilyDescriptor> descriptors = new ArrayList<>();
            for (Table table : Table.values()) {
                descriptors.add(new ColumnFamilyDescriptor(table.family(), options(table, cache)));
            }
            List<ColumnFamilyHandle> opened = new ArrayList<>();
            db = own(
                    access == Access.READ
                            ? RocksDB.openReadOnly(options, folder.toString(), descriptors, opened)
                            : RocksDB.open(options, folder.toString(), descriptors, opened));
            for (Table table : Table.values()) {
                families.put(table, own(opened.get(families.size())));
            }
            durably = own(new WriteOptions()).setSync(true);
        } catch (RocksDBException e) {
            close();
            throw e;
        }
    }

    RocksDB db() {
        return db;
    }

    ColumnFamilyHandle family(Table table) {
        return requireNonNull(families.get(table));
    }

    void write(WriteBatch batch) throws RocksDBException {
        db.write(durably, batch);
    }

    /** Moves all that the write-ahead log has into tables' files. */
    void flush() throws RocksDBException {
        try (FlushOptions wait = new FlushOptions().setWaitForFlush(true)) {
            db.flush(wait, List.copyOf(families.values()));
        }
    }

    long position() throws RocksDBException {
        return Counters.read(db.get(family(Table.META), Counters.KEY)).position();
    }

    @Override
    public void close() {
        handles.forEach(AbstractNativeReference::close);
    }

    private static void loadLibrary() {
        try {
            RocksDB.loadLibrary();
        } catch (RuntimeException | UnsatisfiedLinkError e) {
            // Without the cause, whose words would pass for a fault of the store's own disk.
            throw new EngramException("Cannot load RocksDB ("
                    + requireNonNullElse(e.getCause(), e).getMessage()
                    + "). It needs a temporary folder to unpack to, which JAVA_OPTS=-Djava.io.tmpdir=DIR can name.");
        }
    }

    private DBOptions options(Access access, WALRecoveryMode recovery) {
        // A manifest has the first and last key of each file that it ever listed, and ids are keys. With these two
        // settings every change begins a new one. The second has no setter in Java.
        Properties manifest = new Properties();
        manifest.setProperty("max_manifest_file_size", "1");
        manifest.setProperty("max_manifest_space_amp_pct", "0");
        return own(requireNonNull(DBOptions.getDBOptionsFromProps(manifest)))
                .setCreateIfMissing(access == Access.CREATE)
                .setCreateMissingColumnFamilies(access == Access.CREATE)
                .setWalRecoveryMode(recovery)
                // Or a manifest that has lost its end could keep the position and lose the documents.
                .setAtomicFlush(true)
                .setMaxTotalWalSize(128 * MEGABYTE)
                // Or each log would take some hundred megabytes of the disk before it has any contents.
                .setAllowFAllocate(false)
                // A question reads a few blocks from anywhere, and a system call for each would be a fifth of its time.
                .setAllowMmapReads(true)
                .setInfoLogLevel(InfoLogLevel.WARN_LEVEL)
                .setKeepLogFileNum(2);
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

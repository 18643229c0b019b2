package dev.engram.index.internal.store;

import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Slice;
import org.rocksdb.Snapshot;

/** Reads RocksDB, either as it is at each call or frozen at one moment. A frozen one must be released. */
final class Tables {
    private final Database database;
    private final @Nullable Snapshot moment;
    private final @Nullable ReadOptions atMoment;
    private final @Nullable ReadOptions uncached;

    private Tables(Database database, @Nullable Snapshot moment) {
        this.database = database;
        this.moment = moment;
        this.atMoment = moment == null ? null : new ReadOptions().setSnapshot(moment);
        this.uncached =
                moment == null ? null : new ReadOptions().setSnapshot(moment).setFillCache(false);
    }

    static Tables latest(Database database) {
        return new Tables(database, null);
    }

    static Tables frozen(Database database) {
        database.retain();
        return new Tables(database, database.rocks().getSnapshot());
    }

    byte @Nullable [] get(Table table, byte[] key) {
        return get(table, key, atMoment);
    }

    /** Whether a key is there now, without copying its value. */
    boolean has(Table table, byte[] key) {
        return database.rocks().keyExists(database.family(table), key);
    }

    /** For a key that another record, or Lucene, refers to. */
    byte[] require(Table table, byte[] key) {
        return present(table, get(table, key));
    }

    /** The same, for a key whose neighbours are unlikely to be read soon. */
    byte[] requireOnce(Table table, byte[] key) {
        return present(table, get(table, key, uncached));
    }

    /** Visits the keys and values of a table whose keys are names that start with a prefix. */
    void forEach(Table table, String prefix, BiConsumer<byte[], byte[]> visitor) {
        byte[] from = Table.key(prefix);
        forEach(table, from, Table.endOfPrefix(from), visitor);
    }

    /** Visits the keys and values from one key up to another, exclusive. */
    void forEach(Table table, byte[] from, byte[] to, BiConsumer<byte[], byte[]> visitor) {
        try (Cursor cursor = cursor(table, from, to)) {
            while (cursor.next()) {
                visitor.accept(cursor.key(), cursor.value());
            }
        }
    }

    Cursor cursor(Table table, byte[] from, byte[] to) {
        return new Cursor(table, from, to);
    }

    void release() {
        if (atMoment != null && uncached != null) {
            atMoment.close();
            uncached.close();
            database.rocks().releaseSnapshot(moment);
            database.release();
        }
    }

    private byte @Nullable [] get(Table table, byte[] key, @Nullable ReadOptions options) {
        try {
            return options == null
                    ? database.rocks().get(database.family(table), key)
                    : database.rocks().get(database.family(table), options, key);
        } catch (RocksDBException e) {
            throw database.failure("read", e);
        }
    }

    private byte[] present(Table table, byte @Nullable [] value) {
        if (value == null) {
            throw database.failure("read", new IllegalStateException("a record is missing from " + table));
        }
        return value;
    }

    /** Walks a range of keys. It stands before the first until {@link #next} is called. */
    final class Cursor implements AutoCloseable {
        private final Slice bound;
        private final ReadOptions options;
        private final RocksIterator iterator;
        private boolean started;

        private Cursor(Table table, byte[] from, byte[] to) {
            bound = new Slice(to);
            options = new ReadOptions().setSnapshot(moment).setIterateUpperBound(bound);
            iterator = database.rocks().newIterator(database.family(table), options);
            iterator.seek(from);
        }

        boolean next() {
            if (started) {
                iterator.next();
            }
            started = true;
            if (iterator.isValid()) {
                return true;
            }
            try {
                iterator.status();
                return false;
            } catch (RocksDBException e) {
                throw database.failure("read", e);
            }
        }

        byte[] key() {
            return iterator.key();
        }

        byte[] value() {
            return iterator.value();
        }

        @Override
        public void close() {
            iterator.close();
            options.close();
            bound.close();
        }
    }
}

package dev.engram.index.internal.store;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteBatch;

/** One atomic RocksDB write in the making, which can read back its own puts and deletes. */
final class Edits implements AutoCloseable {
    private final Database database;
    private final Tables stored;
    private final WriteBatch batch = new WriteBatch();
    private final Map<Table, Map<BytesRef, Optional<byte[]>>> pending = new EnumMap<>(Table.class);

    Edits(Database database) {
        this.database = database;
        this.stored = Tables.latest(database);
    }

    byte @Nullable [] get(Table table, byte[] key) {
        Optional<byte[]> edited = pending(table).get(new BytesRef(key));
        return edited == null ? stored.get(table, key) : edited.orElse(null);
    }

    /** A key that is put many times is written once. */
    void put(Table table, byte[] key, byte[] value) {
        pending(table).put(new BytesRef(key), Optional.of(value));
    }

    void delete(Table table, byte[] key) {
        pending(table).put(new BytesRef(key), Optional.empty());
    }

    /** Puts a key that {@link #get} will not be asked for. Such edits keep their order, so sequential keys stay so. */
    void append(Table table, byte[] key, byte[] value) {
        try {
            batch.put(database.family(table), key, value);
        } catch (RocksDBException e) {
            throw database.failure("write to", e);
        }
    }

    /** Deletes the keys that are the numbers from {@code first} to {@code last}, which {@link #append} wrote. */
    void erase(Table table, long first, long last) {
        try {
            // A range is one small record, but every later read has to consider it. Keep them for long runs.
            if (last - first > 1000) {
                batch.deleteRange(database.family(table), Table.key(first), Table.key(last + 1));
                return;
            }
            for (long number = first; number <= last; number++) {
                batch.delete(database.family(table), Table.key(number));
            }
        } catch (RocksDBException e) {
            throw database.failure("write to", e);
        }
    }

    void commit() {
        pending.forEach((table, edits) -> edits.forEach((key, value) -> write(table, key.bytes, value)));
        database.write(batch);
    }

    @Override
    public void close() {
        batch.close();
    }

    private void write(Table table, byte[] key, Optional<byte[]> value) {
        if (value.isPresent()) {
            append(table, key, value.get());
            return;
        }
        try {
            batch.delete(database.family(table), key);
        } catch (RocksDBException e) {
            throw database.failure("write to", e);
        }
    }

    private Map<BytesRef, Optional<byte[]>> pending(Table table) {
        return pending.computeIfAbsent(table, unused -> new HashMap<>());
    }
}

package dev.engram.index.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/**
 * The table of ids. Once a store has its stream's {@link Seal}, a deleted id has a row only under its sealed form, and a
 * live one has a second row there that points to it, so that a sealed delete finds its document. Sealed rows lie after
 * all others of their space, where no listing by prefix comes, and read as versions that are not live.
 */
final class Ids {
    private static final byte[] SECRET_KEY = Table.key("secret");
    private static final Version NONE = new Version(Version.DELETED, null);
    private static final byte SEALED = (byte) 0xFF;

    /** An id's last change, and the form of the id that it is stored under. */
    record Row(String id, Version version) {
        boolean exists() {
            return !version.equals(NONE);
        }
    }

    interface Reading {
        byte @Nullable [] get(byte[] key);
    }

    private final Reading rows;
    private final @Nullable Seal seal;

    /** @param rows reads the table, with any edits that are on their way */
    Ids(Tables tables, Reading rows) {
        this.rows = rows;
        byte[] secret = tables.get(Table.META, SECRET_KEY);
        seal = secret == null ? null : new Seal(Table.name(secret));
    }

    static void keep(Seal seal, Edits edits) {
        edits.put(Table.META, SECRET_KEY, Table.key(seal.secret()));
    }

    /** Either form of an id finds the same row. */
    Row find(SpaceRecord space, String id) {
        byte[] value = rows.get(key(space.number(), id));
        if (value == null && seal != null && !Seal.isSealed(id)) {
            return find(space, seal.of(space.space().name(), id));
        }
        String target = value == null ? null : target(value);
        return target == null
                ? new Row(id, Version.read(value))
                : new Row(target, Version.read(rows.get(key(space.number(), target))));
    }

    /** Makes a version the last change to an id. A sealed id can only be deleted. */
    void put(SpaceRecord space, String id, Version version, Edits edits) {
        if (seal == null) {
            edits.put(Table.IDS, key(space.number(), id), version.toBytes());
            return;
        }
        byte[] sealed = key(space.number(), seal.of(space.space().name(), id));
        if (version.isLive()) {
            edits.put(Table.IDS, key(space.number(), id), version.toBytes());
            edits.put(
                    Table.IDS, sealed, NONE.writeTo(new RecordWriter()).text(id).toBytes());
        } else {
            edits.delete(Table.IDS, key(space.number(), id));
            edits.put(Table.IDS, sealed, version.toBytes());
        }
    }

    static byte[] key(long space, String id) {
        byte[] key = Table.key(space, id);
        if (Seal.isSealed(id)) {
            key[Long.BYTES] = SEALED;
        }
        return key;
    }

    static String id(byte[] key) {
        return key[Long.BYTES] == SEALED
                ? Seal.MARK + new String(key, Long.BYTES + 1, key.length - Long.BYTES - 1, UTF_8)
                : Table.id(key);
    }

    /** The live id that a row points to, if it is such a row. */
    static @Nullable String target(byte[] value) {
        RecordReader in = new RecordReader(value);
        return Version.read(in).equals(NONE) && in.hasMore() ? in.text() : null;
    }
}

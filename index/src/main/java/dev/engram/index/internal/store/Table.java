package dev.engram.index.internal.store;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The column families of RocksDB, and the forms of their keys. Numbers are big-endian, so that keys sort by them. */
enum Table {
    /** A name to the {@link Counters}, or to what identifies the last commit of Lucene. */
    META("default"),
    /** A name to a {@link SpaceRecord}. */
    SPACES("spaces"),
    /** The number of a dropped space whose documents are yet to be removed, to nothing. */
    DROPPED("dropped"),
    /** A hash to a model's file. */
    MODELS("models"),
    /** A space's number and an id to a {@link Version}. */
    IDS("ids"),
    /** An {@link Address} to a {@link Header} or an {@link Entry}. */
    CONTENTS("contents"),
    /** A name to a {@link StagedDocument}. */
    STAGES("stages"),
    /** A source's name to the offset to read next. */
    OFFSETS("offsets"),
    /** A position to a {@link LogRecord}. */
    LOG("log");

    private final String family;

    Table(String family) {
        this.family = family;
    }

    byte[] family() {
        return key(family);
    }

    static byte[] key(String name) {
        return name.getBytes(StandardCharsets.UTF_8);
    }

    static byte[] key(long number) {
        return ByteBuffer.allocate(Long.BYTES).putLong(number).array();
    }

    static byte[] key(long space, String id) {
        byte[] name = key(id);
        return ByteBuffer.allocate(Long.BYTES + name.length)
                .putLong(space)
                .put(name)
                .array();
    }

    static String name(byte[] key) {
        return new String(key, StandardCharsets.UTF_8);
    }

    static long number(byte[] key) {
        return ByteBuffer.wrap(key).getLong();
    }

    static String id(byte[] key) {
        return new String(key, Long.BYTES, key.length - Long.BYTES, StandardCharsets.UTF_8);
    }

    /** The least key that is greater than this one. */
    static byte[] after(byte[] key) {
        return Arrays.copyOf(key, key.length + 1);
    }

    /** A bound above every key that goes on from a prefix in UTF-8, which never has the byte 0xFF. */
    static byte[] endOfPrefix(byte[] prefix) {
        byte[] end = after(prefix);
        end[prefix.length] = (byte) 0xFF;
        return end;
    }
}

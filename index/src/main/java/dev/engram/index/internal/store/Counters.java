package dev.engram.index.internal.store;

import org.jspecify.annotations.Nullable;

/**
 * The last values of the store's counters. They are written with every batch, so none goes back after a restart.
 *
 * @param serial the last number given to a document or a space; also the offset in a local write's order
 * @param clock the time of the last local write, in microseconds
 */
record Counters(long position, long serial, long clock) {
    static final byte[] KEY = Table.key("counters");

    byte[] toBytes() {
        return new RecordWriter().number(position).number(serial).number(clock).toBytes();
    }

    static Counters read(Tables tables) {
        return read(tables.get(Table.META, KEY));
    }

    static Counters read(byte @Nullable [] bytes) {
        if (bytes == null) {
            return new Counters(0, 0, 0);
        }
        RecordReader in = new RecordReader(bytes);
        return new Counters(in.number(), in.number(), in.number());
    }
}

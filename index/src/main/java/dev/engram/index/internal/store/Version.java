package dev.engram.index.internal.store;

import org.jspecify.annotations.Nullable;

/**
 * The last change to an id. A delete from a stream leaves one too, so that an older write that arrives later loses.
 *
 * @param serial the live document's, or {@link #DELETED}
 * @param origin the change's, with the latest timestamp that the id has had; null for a local change
 */
record Version(long serial, @Nullable Origin origin) {
    static final long DELETED = 0;

    boolean isLive() {
        return serial != DELETED;
    }

    boolean yieldsTo(@Nullable Origin next, boolean deletes) {
        if (origin == null || next == null) {
            return true;
        }
        return origin.precedes(next)
                || (deletes && isLive() && next.partition() == origin.partition() && next.offset() == origin.offset());
    }

    /**
     * Timestamps can go back within a partition. Keeping the latest makes the winner the same however the partitions
     * are interleaved: the last record of the partition that has had the latest timestamp.
     */
    Version followedBy(long nextSerial, @Nullable Origin next) {
        if (origin == null || next == null) {
            return new Version(nextSerial, next);
        }
        return new Version(
                nextSerial,
                new Origin(Math.max(origin.timestamp(), next.timestamp()), next.partition(), next.offset()));
    }

    byte[] toBytes() {
        return writeTo(new RecordWriter()).toBytes();
    }

    RecordWriter writeTo(RecordWriter out) {
        out.number(serial).flag(origin != null);
        if (origin != null) {
            out.number(origin.timestamp()).number(origin.partition()).number(origin.offset());
        }
        return out;
    }

    /** An id that has no record reads as one that any change may take. */
    static Version read(byte @Nullable [] bytes) {
        if (bytes == null) {
            return new Version(DELETED, null);
        }
        return read(new RecordReader(bytes));
    }

    static Version read(RecordReader in) {
        return new Version(in.number(), in.flag() ? new Origin(in.number(), in.integer(), in.number()) : null);
    }
}

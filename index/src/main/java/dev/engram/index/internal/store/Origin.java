package dev.engram.index.internal.store;

/**
 * The record of a stream that a write or a delete came from. A local change has none.
 *
 * @param timestamp the record's, in microseconds since the epoch; also the time of a document that has none
 * @param partition a number that no other source partition of this store has
 */
public record Origin(long timestamp, int partition, long offset) {
    /** Whether a change from here gives way to one from another origin. */
    public boolean precedes(Origin next) {
        if (next.partition == partition) {
            return next.offset > offset;
        }
        return next.timestamp == timestamp ? next.partition > partition : next.timestamp > timestamp;
    }
}

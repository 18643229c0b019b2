package dev.engram.index;

import dev.engram.index.internal.Internal;
import java.time.Instant;

/**
 * A fact's place in history. No two live facts of a space have the same.
 *
 * @param time the document's, in microseconds since the epoch
 * @param partition the source partition, or 0 for a local write
 * @param offset the source offset, or the write counter for a local write
 * @param place the fact's number within its document
 */
public record Order(long time, int partition, long offset, int place) implements Comparable<Order> {
    /** Earlier than every fact. */
    public static final Order START = new Order(Long.MIN_VALUE, 0, 0, 0);

    /** Later than every fact: a read up to here sees all that is stored. */
    public static final Order END = endOf(Long.MAX_VALUE);

    /** Later than every fact of that microsecond, and earlier than those of the next. */
    @Internal
    public static Order endOf(long time) {
        return new Order(time, Integer.MAX_VALUE, Long.MAX_VALUE, Integer.MAX_VALUE);
    }

    /** The bound for a question that is asked as of a time, which it includes. */
    public static Order asOf(Instant time) {
        return endOf(Times.micros(time));
    }

    /** A bound that leaves this place out and keeps all before it. Its {@code place} can be -1. */
    @Internal
    public Order justBefore() {
        return new Order(time, partition, offset, place - 1);
    }

    @Override
    public int compareTo(Order other) {
        if (time != other.time) {
            return Long.compare(time, other.time);
        }
        if (partition != other.partition) {
            return Integer.compare(partition, other.partition);
        }
        return offset != other.offset ? Long.compare(offset, other.offset) : Integer.compare(place, other.place);
    }
}

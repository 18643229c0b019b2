package dev.engram.index.internal.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;

/** The rows with the highest scores so far, and the newest among equals. Each segment's rows must come in order. */
final class Shortlist {
    /** A row by its number in one of a search's segments. */
    record Listed(int segment, int number, int score) {}

    private final List<Segment> segments;
    private final int size;
    private final PriorityQueue<Listed> worstFirst = new PriorityQueue<>(this::compare);
    private final Map<Listed, Row> rows = new HashMap<>();

    Shortlist(List<Segment> segments, int size) {
        this.segments = segments;
        this.size = size;
    }

    /** The least score with which a further row of a segment can get in. */
    int bar(int segment) {
        if (worstFirst.size() < size) {
            return Integer.MIN_VALUE;
        }
        Listed worst = worstFirst.element();
        boolean restAreOlder =
                worst.segment() == segment || segments.get(worst.segment()).isAllNewerThan(segments.get(segment));
        return worst.score() + (restAreOlder ? 1 : 0);
    }

    void offer(int segment, int number, int score) {
        if (score >= bar(segment)) {
            worstFirst.add(new Listed(segment, number, score));
            if (worstFirst.size() > size) {
                worstFirst.remove();
            }
        }
    }

    /** In the order in which they are stored. */
    List<Listed> rows() {
        return worstFirst.stream()
                .sorted(Comparator.comparingInt(Listed::segment).thenComparingInt(Listed::number))
                .toList();
    }

    private int compare(Listed one, Listed other) {
        if (one.score() != other.score()) {
            return Integer.compare(one.score(), other.score());
        }
        return one.segment() == other.segment()
                ? Integer.compare(other.number(), one.number())
                : Row.NEWEST_FIRST.compare(row(other), row(one));
    }

    private Row row(Listed listed) {
        return rows.computeIfAbsent(listed, unread -> {
            try {
                return segments.get(listed.segment()).row(listed.number());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }
}

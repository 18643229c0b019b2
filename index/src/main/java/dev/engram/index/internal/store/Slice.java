package dev.engram.index.internal.store;

import dev.engram.index.Filter;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * What one space has of a moment.
 *
 * @param segments in the order of their newest rows, newest first; their spans of time may overlap
 * @param withFacts those of them that have facts of the space
 * @param withRecords those of these that have records of it
 */
record Slice(
        SpaceRecord space,
        Filter filter,
        List<Segment> segments,
        List<Segment> withFacts,
        List<Segment> withRecords,
        Starts starts,
        Retractions retractions,
        @Nullable Duration expiry) {
    /** With the rows that a filter does not admit counted as deleted, so that every read leaves them out. */
    Slice narrowed(Filter narrower) throws IOException {
        List<Segment> all = new ArrayList<>();
        List<Segment> having = new ArrayList<>();
        List<Segment> recording = new ArrayList<>();
        for (Segment segment : segments) {
            FixedBitSet admitted = Labels.admitted(segment, space.number(), narrower);
            if (!admitted.scanIsEmpty()) {
                all.add(segment.narrowed(admitted));
                if (withFacts.contains(segment)) {
                    having.add(all.get(all.size() - 1));
                }
                if (withRecords.contains(segment)) {
                    recording.add(all.get(all.size() - 1));
                }
            }
        }
        return new Slice(space, narrower, all, having, recording, new Starts(), retractions, expiry);
    }
}

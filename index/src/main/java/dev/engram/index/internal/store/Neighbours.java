package dev.engram.index.internal.store;

import dev.engram.index.internal.passages.Spot;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Finds the passages before and after one, in whichever segments they are. */
final class Neighbours {
    /** Messages without a thread are of one conversation while no longer a pause parts them. In microseconds. */
    private static final long PAUSE = TimeUnit.MINUTES.toMicros(30);

    private final List<PassageSegment> parts;

    Neighbours(List<PassageSegment> parts) {
        this.parts = parts;
    }

    /** Some passages of a strand in a row, oldest first, and the place among them of the one that they surround. */
    record Stretch(List<StoredSpot> spots, int middle) {}

    Stretch around(StoredSpot spot, int before, int after) throws IOException {
        long strand = spot.record().strand();
        if (strand == 0) {
            return new Stretch(List.of(spot), 0);
        }
        List<StoredSpot> near = new ArrayList<>();
        int sources = 0;
        for (PassageSegment part : parts) {
            int[] rows = part.strand(strand);
            if (rows.length > 0) {
                sources++;
                int newer = part == spot.part() ? Arrays.binarySearch(rows, spot.number()) : newer(part, rows, spot);
                for (int i = Math.max(0, newer - after); i < Math.min(rows.length, newer + before + 1); i++) {
                    near.add(part.spot(rows[i]));
                }
            }
        }
        Collections.reverse(near);
        if (sources > 1) {
            near.sort(Spot.OLDEST_FIRST);
        }
        int middle = near.indexOf(spot);
        int start = middle;
        while (start > Math.max(0, middle - before) && touch(near.get(start - 1), near.get(start))) {
            start--;
        }
        int last = middle;
        while (last < Math.min(near.size() - 1, middle + after) && touch(near.get(last), near.get(last + 1))) {
            last++;
        }
        return new Stretch(near.subList(start, last + 1), middle - start);
    }

    private static boolean touch(StoredSpot earlier, StoredSpot later) {
        return later.record().tie() != PassageRecord.Tie.CLOSENESS
                || later.order().time() - earlier.order().time() <= PAUSE;
    }

    /** How many of another segment's rows are newer than a passage. Mostly that is all of them, or none. */
    private static int newer(PassageSegment part, int[] rows, StoredSpot spot) throws IOException {
        if (!part.spot(rows[0]).row().isNewerThan(spot.row())) {
            return 0;
        }
        int newer = 0;
        int older = rows.length;
        for (int at = older - 1; older - newer > 1; at = (newer + older) >>> 1) {
            if (part.spot(rows[at]).row().isNewerThan(spot.row())) {
                newer = at;
            } else {
                older = at;
            }
        }
        return older;
    }
}

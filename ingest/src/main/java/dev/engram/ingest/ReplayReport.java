package dev.engram.ingest;

import dev.engram.index.internal.Internal;
import java.util.List;

/**
 * What became of the dead letters.
 *
 * @param overtaken how many were left, because they had been replayed before, or something later had replaced or deleted them
 * @param causes why the first of the failed ones still cannot be read
 */
@Internal
public record ReplayReport(long replayed, long overtaken, long failed, List<String> causes) {
    /** The most causes that are listed. */
    public static final int CAUSES = 20;
}

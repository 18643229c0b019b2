package dev.engram.ingest;

import dev.engram.index.internal.Internal;
import java.util.List;
import java.util.Map;

/**
 * How one process stands with its stream. The counts are since it started, and of what was committed.
 *
 * @param paused the roles that wait for a passing failure to end, each with its cause
 * @param records how many its encoder has read, dead letters included
 * @param sentences how many its encoder has encoded
 * @param applied how many writes and deletes its store has taken from the facts topic
 */
@Internal
public record StreamStatus(
        List<Lag> lags,
        Map<String, String> paused,
        long records,
        long deadLetters,
        long sentences,
        long sentencesWithoutFacts,
        long applied) {
    /**
     * How far the encoders are behind a topic that they read, or this node behind the facts topic.
     *
     * @param records a difference of offsets, so it also counts transaction markers and what compaction has removed
     * @param seconds how long ago this process first saw the oldest of them
     */
    public record Lag(String topic, long records, double seconds) {}
}

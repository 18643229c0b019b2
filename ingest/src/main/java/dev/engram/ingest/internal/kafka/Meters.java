package dev.engram.ingest.internal.kafka;

import dev.engram.ingest.StreamStatus;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a process has done with its stream so far. Any thread may use it. */
final class Meters {
    private static final Duration BETWEEN_NOTICES = Duration.ofSeconds(10);

    private final Map<String, String> paused = new TreeMap<>();
    private List<StreamStatus.Lag> lags = List.of();
    private long records;
    private long deadLetters;
    private long sentences;
    private long sentencesWithoutFacts;
    private long applied;
    private long lastNotice = System.nanoTime() - BETWEEN_NOTICES.toNanos();

    synchronized void encoded(long records, long deadLetters, long sentences, long sentencesWithoutFacts) {
        this.records += records;
        this.deadLetters += deadLetters;
        this.sentences += sentences;
        this.sentencesWithoutFacts += sentencesWithoutFacts;
    }

    /** A topic full of bad records must not fill the log too. */
    synchronized void tellOf(List<DeadLetter> letters, Cluster cluster) {
        if (System.nanoTime() - lastNotice >= BETWEEN_NOTICES.toNanos()) {
            lastNotice = System.nanoTime();
            cluster.notice("Sent to " + cluster.deadLetters() + " (" + deadLetters + " so far) "
                    + letters.get(0).describe(cluster));
        }
    }

    synchronized void applied(long changes) {
        applied += changes;
    }

    synchronized void setLags(List<StreamStatus.Lag> lags) {
        this.lags = List.copyOf(lags);
    }

    /** Returns whether that is news. A null cause means that the role is running. */
    synchronized boolean setPaused(String role, @Nullable String cause) {
        return !Objects.equals(cause, cause == null ? paused.remove(role) : paused.put(role, cause));
    }

    synchronized StreamStatus status() {
        return new StreamStatus(
                lags, Map.copyOf(paused), records, deadLetters, sentences, sentencesWithoutFacts, applied);
    }
}

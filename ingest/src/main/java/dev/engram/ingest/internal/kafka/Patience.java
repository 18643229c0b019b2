package dev.engram.ingest.internal.kafka;

import java.time.Duration;

/**
 * By how much a producer's timeouts are stretched. A document is written in one transaction, which under a quota can take
 * any time. But a killed producer's transaction holds up every reader until it times out, so they are long only while
 * that is needed. For one thread.
 */
final class Patience {
    /** It takes the usual ten seconds to a quarter of an hour, which is the most that brokers allow by default. */
    private static final int MOST = 90;

    private static final Duration KEPT = Duration.ofMinutes(10);

    private int factor = 1;
    private long lastNeeded;

    int factor() {
        if (factor > 1 && System.nanoTime() - lastNeeded > KEPT.toNanos()) {
            factor = 1;
        }
        return factor;
    }

    /** Hears that a transaction took longer than the usual timeouts allow. */
    void needed() {
        lastNeeded = System.nanoTime();
    }

    /** Returns false if it is at its most. */
    boolean grow() {
        needed();
        int before = factor;
        factor = Math.min(4 * factor, MOST);
        return factor > before;
    }

    /** For brokers that allow less. */
    void shrink() {
        factor = Math.max(1, factor * 3 / 4);
    }
}

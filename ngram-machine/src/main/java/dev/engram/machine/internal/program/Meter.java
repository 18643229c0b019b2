package dev.engram.machine.internal.program;

import java.time.Duration;

/** Counts what is left of a {@link Budget}. */
final class Meter {
    private final Budget budget;
    private final long start = System.nanoTime();
    private int facts;
    private boolean cut;

    Meter(Budget budget) {
        this.budget = budget;
        this.facts = budget.facts();
    }

    /** Whether more work may be done. If not, the caller leaves something out, and so the results count as cut. */
    boolean allows() {
        Duration time = budget.time();
        boolean allowed = facts > 0 && (time == null || System.nanoTime() - start < time.toNanos());
        cut |= !allowed;
        return allowed;
    }

    /** The most tuples to list from one symbol. Half of the facts are kept back for checking them, and for later steps. */
    int fanOut() {
        return Math.min(budget.fanOut(), (facts + 1) / 2);
    }

    void spend(int read) {
        facts -= read;
    }

    int spent() {
        return budget.facts() - facts;
    }

    void cut() {
        cut = true;
    }

    boolean wasCut() {
        return cut;
    }
}

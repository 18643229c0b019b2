package dev.engram.machine.internal.program;

import java.time.Duration;

/** Counts what is left of a {@link Budget}. */
final class BudgetMeter {
    private final Budget budget;
    private final long start;
    private int facts;
    private int cuts;

    BudgetMeter(Budget budget) {
        this(budget, System.nanoTime());
    }

    private BudgetMeter(Budget budget, long start) {
        this.budget = budget;
        this.start = start;
        this.facts = budget.facts();
    }

    /** Another with the same deadline, for work that keeps none of the facts that it reads. */
    BudgetMeter timeOnly() {
        return new BudgetMeter(new Budget(Integer.MAX_VALUE, budget.fanOut(), budget.time()), start);
    }

    /** Whether more work may be done. If not, the caller leaves something out, and so the results count as cut. */
    boolean allows() {
        Duration time = budget.time();
        boolean allowed = facts > 0 && (time == null || System.nanoTime() - start < time.toNanos());
        cuts += allowed ? 0 : 1;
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
        cuts++;
    }

    /** It rises whenever something is left out, so it tells whether that happened during some work. */
    int cuts() {
        return cuts;
    }
}

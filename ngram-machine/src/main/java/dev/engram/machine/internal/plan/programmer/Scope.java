package dev.engram.machine.internal.plan.programmer;

import dev.engram.index.Order;
import dev.engram.index.internal.facts.FactSource;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.machine.internal.program.Budget;
import dev.engram.machine.internal.program.Executor;
import dev.engram.machine.internal.program.Prose;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The facts that one question is about.
 *
 * @param usable whether a program may cross the link that a fact lies on
 */
public record Scope(FactSource facts, Set<Link> singleValued, Order upTo, Predicate<StoredFact> usable, Budget budget) {
    /** Training has no deadline, or it would not repeat. */
    private static final Budget TRAINING = new Budget(Budget.DEFAULT.facts(), Budget.DEFAULT.fanOut(), null);

    public static Scope forTraining(FactSource facts, Set<Link> singleValued) {
        return new Scope(facts, singleValued, Order.END, fact -> true, TRAINING);
    }

    public Scope with(Budget other) {
        return new Scope(facts, singleValued, upTo, usable, other);
    }

    public Executor newExecutor() {
        return new Executor(facts, singleValued, upTo, Prose.NONE, budget);
    }
}

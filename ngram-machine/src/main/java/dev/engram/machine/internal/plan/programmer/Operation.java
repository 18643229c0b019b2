package dev.engram.machine.internal.plan.programmer;

import dev.engram.index.internal.facts.Link;
import dev.engram.machine.internal.program.Condition;
import dev.engram.machine.internal.program.Operand;
import dev.engram.machine.internal.program.Reach;
import dev.engram.machine.internal.program.Step;
import java.util.function.Supplier;

/** What a step of a learned program can do. Model files keep their names, and networks their numbers. */
public enum Operation {
    HOP(0),
    LATEST(1),
    FILTER(2),
    FILTER_NOT(3),
    ABOVE(4),
    BELOW(5),
    AT_LEAST(6),
    AT_MOST(7),
    LARGEST(8),
    SMALLEST(9),
    INTERSECT(10),
    EXCEPT(11),
    COUNT(12);

    final int number;

    Operation(int number) {
        this.number = number;
    }

    public boolean hops() {
        return this == HOP || this == LATEST;
    }

    boolean takesLink() {
        return this != INTERSECT && this != EXCEPT && this != COUNT;
    }

    boolean takesOther() {
        return !hops() && this != LARGEST && this != SMALLEST && this != COUNT;
    }

    /** Whether its link must lead to numbers or dates. */
    boolean measures() {
        return takesLink() && !hops() && this != FILTER && this != FILTER_NOT;
    }

    /** Each of the last two is asked for only if the operation takes it. */
    Step step(Operand from, Supplier<Link> link, Supplier<Operand> other) {
        return switch (this) {
            case HOP -> new Step.Hop(Reach.ALL, from, link.get());
            case LATEST -> new Step.Hop(Reach.LATEST, from, link.get());
            case FILTER -> new Step.Filter(Condition.IS, from, link.get(), other.get());
            case FILTER_NOT -> new Step.Filter(Condition.IS_NOT, from, link.get(), other.get());
            case ABOVE -> new Step.Filter(Condition.ABOVE, from, link.get(), other.get());
            case BELOW -> new Step.Filter(Condition.BELOW, from, link.get(), other.get());
            case AT_LEAST -> new Step.Filter(Condition.AT_LEAST, from, link.get(), other.get());
            case AT_MOST -> new Step.Filter(Condition.AT_MOST, from, link.get(), other.get());
            case LARGEST -> new Step.Extreme(true, from, link.get());
            case SMALLEST -> new Step.Extreme(false, from, link.get());
            case INTERSECT -> new Step.Intersect(from, other.get());
            case EXCEPT -> new Step.Except(from, other.get());
            case COUNT -> new Step.Count(from);
        };
    }
}

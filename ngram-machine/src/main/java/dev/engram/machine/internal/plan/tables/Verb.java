package dev.engram.machine.internal.plan.tables;

import dev.engram.machine.internal.cells.Shift;
import dev.engram.machine.internal.program.Condition;

/** What a move does. Networks know a verb by its place here, so a new one goes last. */
public enum Verb {
    IS(Kind.FILTER, "filter"),
    IS_NOT(Kind.FILTER, "filter-not"),
    EITHER(Kind.FILTER, "union"),
    ABOVE(Kind.FILTER, "filter-above"),
    BELOW(Kind.FILTER, "filter-below"),
    AT_LEAST(Kind.FILTER, "filter-at-least"),
    AT_MOST(Kind.FILTER, "filter-at-most"),
    BLANK(Kind.FILTER, "filter"),
    FILLED(Kind.FILTER, "filter-not"),
    LARGEST(Kind.PICK, "largest"),
    SMALLEST(Kind.PICK, "smallest"),
    LARGEST_SUM(Kind.PICK, "largest-sum"),
    SMALLEST_SUM(Kind.PICK, "smallest-sum"),
    FIRST(Kind.PICK, "first"),
    LAST(Kind.PICK, "last"),
    NEXT(Kind.SHIFT, "next"),
    PREVIOUS(Kind.SHIFT, "previous"),
    ALL_BELOW(Kind.SHIFT, "below"),
    ALL_ABOVE(Kind.SHIFT, "above"),
    SAME(Kind.SHIFT, "same"),
    /** The rows with more than the one at hand. */
    MORE(Kind.SHIFT, "filter-above"),
    LESS(Kind.SHIFT, "filter-below"),
    HOP(Kind.END, "hop"),
    COUNT(Kind.END, "count"),
    DISTINCT(Kind.END, "count"),
    MODE(Kind.END, "mode"),
    RAREST(Kind.END, "rarest"),
    MAX(Kind.END, "max"),
    MIN(Kind.END, "min"),
    SUM(Kind.END, "sum"),
    AVERAGE(Kind.END, "average"),
    /** The largest less the smallest. */
    DIFF(Kind.END, "diff");

    static final int COUNT_OF_ALL = values().length;

    public enum Kind {
        /** Keeps the rows that the question's words pick out. */
        FILTER,
        /** Keeps the rows that stand out among the others. */
        PICK,
        /** Goes on to other rows. */
        SHIFT,
        /** Gives the answer. */
        END
    }

    public final Kind kind;

    /** That of the step which it is shown as. */
    final String function;

    Verb(Kind kind, String function) {
        this.kind = kind;
        this.function = function;
    }

    /** Of a verb that compares amounts. */
    Condition comparison() {
        return switch (this) {
            case ABOVE, MORE -> Condition.ABOVE;
            case BELOW, LESS -> Condition.BELOW;
            case AT_LEAST -> Condition.AT_LEAST;
            case AT_MOST -> Condition.AT_MOST;
            default -> throw new IllegalStateException(this + " compares nothing");
        };
    }

    /** Of a verb that has no column. */
    Shift shift() {
        return switch (this) {
            case FIRST -> Shift.FIRST;
            case LAST -> Shift.LAST;
            case NEXT -> Shift.NEXT;
            case PREVIOUS -> Shift.PREVIOUS;
            case ALL_BELOW -> Shift.BELOW;
            case ALL_ABOVE -> Shift.ABOVE;
            default -> throw new IllegalStateException(this + " is no shift");
        };
    }
}

package dev.engram.machine.internal.plan.prose;

import java.util.List;

/** What speaks for or against one of several solutions of a compound question. Each is 0 where it does not apply. */
public enum Merit {
    /** Each way of solving has two: that it is of that way, and if so the log odds of its own confidence. */
    CHAIN(0),
    CHAIN_ODDS(1),
    WHOLE(0),
    WHOLE_ODDS(1),
    NESTED(0),
    NESTED_ODDS(1),
    BRIDGED(0),
    BRIDGED_ODDS(1),
    /** How many of the others give its answer too. */
    AGREED(1),
    /** Its answer is only that of an inner phrase. */
    INNER(-1),
    /** The share of the question's words that its evidence has, and the same of its inner phrase. */
    COVERS(1),
    COVERS_INNER(1),
    /** The logarithm of the chance that its answer is of the kind that is wanted. */
    KIND(1),
    /** The logarithm of its number of words. */
    LENGTH(0),
    /** A later sentence may have changed some of its evidence. */
    DOUBTED(-1),
    /** A later sentence has ended a fact of its evidence. */
    UNDONE(-1),
    /** The share of its answer's words that the question has. */
    ECHO(-1),
    /** Its answer is a thing that the best chain only passes through. */
    PASSED(-1);

    public static final List<Merit> ALL = List.of(values());

    private final int sign;

    Merit(int sign) {
        this.sign = sign;
    }

    /** The sign that its weight must have whatever the data, or 0 if it may have either. */
    public int sign() {
        return sign;
    }
}

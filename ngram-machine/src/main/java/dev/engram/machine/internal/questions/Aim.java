package dev.engram.machine.internal.questions;

/** What kind of question one is. A model's outputs stand in this order. */
public enum Aim {
    /** Who, what, where and so on. */
    WHAT,
    /** Yes or no. */
    WHETHER,
    /** The answer that a question had before another. */
    BEFORE,
    /** The answer that it had next. */
    AFTER,
    /** Which of two things has the earlier date, or the later. */
    EARLIER,
    LATER,
    /** Yes or no: whether the first of two has. */
    IS_EARLIER,
    IS_LATER,
    /** Which of two began first, or last. */
    OLDER,
    YOUNGER,
    /** Which of two has the greater number, or the smaller. */
    MORE,
    LESS,
    /** Of which of two something is true. */
    WHICH,
    /** Yes or no: whether it is true of both. */
    BOTH,
    /** Yes or no: whether both have the same answer. */
    SAME,
    /** The answers that both have. */
    SHARED;

    public boolean isYesOrNo() {
        return this == WHETHER || this == IS_EARLIER || this == IS_LATER || this == BOTH || this == SAME;
    }

    /** Whether it asks one question about each of two things. */
    public boolean compares() {
        return compareTo(EARLIER) >= 0;
    }
}

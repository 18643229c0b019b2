package dev.engram.machine.internal.english;

/** What kind of question one is. A model's outputs stand in this order. */
public enum Aim {
    /** Who, what, where and so on. */
    WHAT,
    /** Yes or no. */
    WHETHER,
    /** The answer that a question had before another. */
    BEFORE,
    /** The answer that it had next. */
    AFTER
}

package dev.engram.machine.internal.encode.prose;

/** What a clause does with what it says. A model's outputs stand in this order. */
public enum Mood {
    ASSERTS,
    /** It denies, or says that something is over. */
    ENDS,
    /** It is a question, a wish, a condition or a guess. */
    SUPPOSES,
    /** It gives its subject another name. */
    NAMES
}

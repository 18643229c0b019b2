package dev.engram.machine.internal.questions;

/** What becomes of a question's token. A model's outputs stand in this order. */
public enum Use {
    CORE,
    /** It only says what to do with the answers: "how many", "before", "or". */
    DROPPED,
    /** It names the first of two things that are compared, or the landmark that the answer came before or after. */
    FIRST,
    SECOND,
    /** The core has "is" in its place, as for "succeeded" in "Who succeeded Ann as chair?". */
    IS
}

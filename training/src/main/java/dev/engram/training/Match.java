package dev.engram.training;

/** What makes a reply right. Where no answer is expected, only a reply without one is. */
public enum Match {
    /** It has all the expected answers and no other, in any order. */
    SET,
    /** Its first answer is one of the expected, which are alternatives. */
    ANY,
    /** It has the expected answers in their order. */
    SEQUENCE
}

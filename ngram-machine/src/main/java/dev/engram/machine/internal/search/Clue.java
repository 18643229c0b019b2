package dev.engram.machine.internal.search;

import java.util.List;

/** What speaks for a passage as one of several that a question needs. Each lies between 0 and 1. */
public enum Clue {
    /** How near its score in the search is to the best, and the inverse of its rank there. */
    SCORE,
    RANK,
    /** The question names its title. */
    TITLE_ASKED,
    /** No other passage led to it. The further clues are of one that shares a name with another. */
    DIRECT,
    /** The inverse of the other's rank. */
    SOURCE,
    /** The name is its title, or the other's. */
    TITLE_NAMED,
    NAMES_SOURCE,
    /** The inverse of the number of passages that have the name. */
    RARE,
    /** The share of the question that it has and the other lacks; and the same as a share of all that the other lacks. */
    ADDS,
    COMPLETES,
    /** The share of the question that the other's sentence with the name has. */
    SENTENCE,
    /** It is no turn of a conversation, whose names are mostly those of the speakers. */
    PAGE;

    public static final List<Clue> ALL = List.of(values());
}

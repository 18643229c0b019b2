package dev.engram.machine.internal.search;

import java.util.List;

/** What tells how well a passage matches. A share is of the search's words, each counted by its rarity. */
public enum Feature {
    /** The share that it has, where a word that is only near in meaning counts for less. */
    WORDS,
    /** The share that it has exactly. */
    EXACT_WORDS,
    /** The share that its best sentence has, with its title, headings and speaker. */
    SENTENCE,
    /** The share that its title, headings and speaker have. */
    SETTING,
    BM25,
    /** Of the passage and its neighbours as one text. */
    BM25_AROUND,
    /** The share that the passage before it adds to its own. */
    BEFORE,
    /** The same, if that one is a turn with a question. */
    ASKED_BEFORE,
    SECOND_BEFORE,
    AFTER,
    COSINE,
    /** With the sum of its own and its neighbours' vectors. */
    COSINE_AROUND,
    /** Its cosine as a share of the best. */
    RELATIVE_COSINE,
    /** The search names its speaker, or the year, month or day of its time. */
    SPEAKER,
    YEAR,
    MONTH,
    DAY,
    /** The logarithm of a turn's length, against a usual one. */
    TURN_LENGTH,
    /** Nothing comes before it in its conversation or section. */
    OPENS;

    public static final List<Feature> ALL = List.of(values());
}

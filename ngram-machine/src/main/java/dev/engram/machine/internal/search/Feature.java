package dev.engram.machine.internal.search;

import java.util.List;

/** What tells how well a passage matches. A share is of the search's words, each counted by its rarity. */
public enum Feature {
    /** The share that it has, where a word that is only near in meaning counts for less. */
    WORDS,

    /** The share that its best sentence has, with its title, headings and speaker. */
    SENTENCE,
    /** The share that its title, headings and speaker have. */
    SETTING,
    /** Of the passage and its neighbours as one text. */
    BM25_AROUND,
    /** Its cosine as a share of the best. */
    RELATIVE_COSINE,
    /** The share that the passage before it adds to its own. */
    BEFORE,
    /** The same, if that one is a turn with a question. */
    ASKED_BEFORE,
    SECOND_BEFORE,
    AFTER,
    /** The cosine with the sum of its own and its neighbours' vectors. */
    COSINE_AROUND,
    /** The cosine with the few passages that match best. What is wanted tends to be alike. */
    LIKE_THE_BEST,
    /** The search names its speaker, the year or month of its time, or the day. */
    SPEAKER,
    PERIOD,
    DAY,
    /** The logarithm of a turn's length, against a usual one. */
    TURN_LENGTH,
    /** Less the share that it has exactly, if a later document has all those words too, and so may have replaced it. A long passage loses less. */
    LATEST,
    /** Nothing comes before it in its conversation or section. */
    OPENS;

    public static final List<Feature> ALL = List.of(values());
}

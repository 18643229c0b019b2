package dev.engram.index.internal.passages;

import java.util.List;

/**
 * One thing that a search looks for, and the terms that stand for it.
 *
 * @param terms its own first, and then those that may do in its place
 * @param weight how much it counts in choosing candidates: for a word, times its rarity; for a cue, as a share of all the
 *     words together
 */
public record Sought(Kind kind, List<Term> terms, double weight) {
    /** The most that one search looks for. */
    public static final int MOST = Long.SIZE;

    public enum Kind {
        WORD,
        /** A word that counts only if the space has it, such as the joined form of "follow-up". */
        VARIANT,
        /** A {@linkplain Cues cue}, or any other term that is no word of the text. */
        CUE
    }

    /** Its strength is 1 if it means the same, and less if it is only near. */
    public record Term(String text, float strength) {}
}

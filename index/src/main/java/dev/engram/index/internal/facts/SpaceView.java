package dev.engram.index.internal.facts;

import dev.engram.index.Citation;
import dev.engram.index.Symbol;
import dev.engram.index.internal.passages.PassageIndex;
import java.util.List;

/** One space of one snapshot: all that answering a question reads. */
public interface SpaceView extends FactSource {
    /** Where a fact of this view came from. */
    Citation cite(StoredFact fact);

    /** The sentence that a fact of this view came from, with all of its facts. */
    Excerpt excerpt(StoredFact fact);

    /** Whether any live fact was given, and did not come from a sentence. */
    boolean hasGivenFacts();

    /**
     * The mentioned symbols that are most like a name, in the order of their keys: those that differ in accents or
     * punctuation, or else that have further words, or else that have one or two other letters. A word with a digit
     * never differs.
     */
    List<Symbol> resembling(Symbol name);

    /** What a search for passages reads. */
    PassageIndex passages();

    /** Whether a user has said of any two names that they are not one thing's. */
    default boolean keepsNamesApart() {
        return false;
    }

    /** Whether that was said of these two. */
    default boolean areApart(Symbol one, Symbol other) {
        return false;
    }
}

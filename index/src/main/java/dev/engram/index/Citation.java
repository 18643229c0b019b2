package dev.engram.index;

import org.jspecify.annotations.Nullable;

/**
 * The sentence that a fact came from. A given fact has none: it is cited by its three symbols, from 0 to 0.
 *
 * @param document the document's id
 * @param start where the sentence starts in the document's text, in code points
 * @param end where it ends, exclusive
 * @param table the name of the table that the sentence is a row of, if it is one
 * @param row its number there
 */
public record Citation(
        String document,
        String sentence,
        int start,
        int end,
        @Nullable String table,
        int row) {
    /** Of a sentence that is no row of a table. */
    public Citation(String document, String sentence, int start, int end) {
        this(document, sentence, start, end, null, 0);
    }

    /** Whether the fact was written as one, so that there is no sentence to quote. */
    public boolean ofGivenFact() {
        return end == 0;
    }
}

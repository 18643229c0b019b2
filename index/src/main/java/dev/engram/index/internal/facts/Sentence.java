package dev.engram.index.internal.facts;

import dev.engram.index.Fact;
import dev.engram.index.InvalidInputException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A sentence of a document, with what the encoder made of it.
 *
 * @param start the index of its first {@code char} in the text of its document, or of its part
 * @param end the index after its last
 * @param heading the nearest one above it, if any
 * @param wording what the encoder read in its place, such as its words without their markup; empty if it read nothing, as of code or a heading; null if it read the sentence as it stands
 * @param row what it holds, if it is a row of a table; its cells are then its only facts
 */
public record Sentence(
        int start,
        int end,
        List<Fact> facts,
        @Nullable String heading,
        @Nullable String wording,
        @Nullable TableRow row) {
    public Sentence(int start, int end, List<Fact> facts, @Nullable String heading, @Nullable String wording) {
        this(start, end, facts, heading, wording, null);
    }

    public Sentence(int start, int end, List<Fact> facts) {
        this(start, end, facts, null, null);
    }

    public Sentence {
        facts = List.copyOf(facts);
        Limits.checkText("A heading", heading, Limits.HEADING);
        Limits.checkText("A wording", wording, Limits.TEXT);
    }

    public static void checkPlaces(List<Sentence> sentences, String id, String text) {
        int previous = 0;
        for (Sentence sentence : sentences) {
            if (sentence.start() < previous
                    || sentence.end() < sentence.start()
                    || !isBoundary(text, sentence.start())
                    || !isBoundary(text, sentence.end())) {
                throw new InvalidInputException("The sentence from " + sentence.start() + " to " + sentence.end()
                        + " is out of place in the text of \"" + id + "\"");
            }
            previous = sentence.end();
        }
    }

    private static boolean isBoundary(String text, int at) {
        return at == text.length() || (at < text.length() && !Character.isLowSurrogate(text.charAt(at)));
    }
}

package dev.engram.index.internal.facts;

import dev.engram.index.Fact;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Limits;
import dev.engram.index.internal.passages.Vector;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A sentence of a document, with what the encoder made of it.
 *
 * @param start the index of its first {@code char} in the text of its document, or of its part
 * @param end the index after its last
 * @param headings those above it, the outermost first
 * @param wording what the encoder read in its place, such as its words without their markup; empty if it read nothing, as of code or a heading; null if it read the sentence as it stands
 * @param row what it holds, if it is a row of a table; its cells are then its only facts
 * @param time in microseconds since the epoch, if it has one apart from its document's
 * @param vector that of the passage which starts with it, if one does and has a vector
 */
public record Sentence(
        int start,
        int end,
        List<Fact> facts,
        List<String> headings,
        @Nullable String wording,
        @Nullable TableRow row,
        @Nullable Long time,
        Attribution attribution,
        @Nullable Vector vector) {
    public Sentence(int start, int end, List<Fact> facts, @Nullable String heading, @Nullable String wording) {
        this(start, end, facts, Stream.ofNullable(heading).toList(), wording, null, null, Attribution.NONE, null);
    }

    public Sentence(int start, int end, List<Fact> facts) {
        this(start, end, facts, null, null);
    }

    public Sentence {
        facts = List.copyOf(facts);
        headings = List.copyOf(headings);
        if (headings.size() > Limits.HEADINGS) {
            throw new InvalidInputException("A sentence may stand under " + Limits.HEADINGS + " headings");
        }
        headings.forEach(heading -> Limits.checkText("A heading", heading, Limits.HEADING));
        Limits.checkTime(time);
        Limits.checkText("A wording", wording, Limits.TEXT);
    }

    public Sentence withVector(@Nullable Vector other) {
        return new Sentence(start, end, facts, headings, wording, row, time, attribution, other);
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

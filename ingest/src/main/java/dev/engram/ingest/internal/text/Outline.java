package dev.engram.ingest.internal.text;

import dev.engram.index.internal.facts.TableRow;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects a text's sentences in order, each under the heading before it. Every format's reader fills one. */
public final class Outline {
    /** A heading is kept with each of its sentences, so a longer one is cut. */
    public static final int HEADING_LENGTH = 200;

    private final List<Span> sentences = new ArrayList<>();
    private final String text;
    private @Nullable String heading;
    private @Nullable String firstHeading;

    public Outline(String text) {
        this.text = text;
    }

    /** The words as a heading or a title, or null if there are none. */
    public static @Nullable String label(String words) {
        String label = Wording.of(words);
        if (label.codePointCount(0, label.length()) > HEADING_LENGTH) {
            return label.substring(0, label.offsetByCodePoints(0, HEADING_LENGTH));
        }
        return label.isEmpty() ? null : label;
    }

    /** A heading's own line can be searched, and gives no facts. */
    public void addHeading(int start, int end, String words) {
        SentenceSplitter.whole(text, start, end).forEach(piece -> sentences.add(piece.worded("")));
        heading = label(words);
        if (firstHeading == null) {
            firstHeading = heading;
        }
    }

    /** Puts what follows under a heading that has no line here. */
    public void continueUnder(@Nullable String earlier) {
        heading = earlier;
    }

    public void addProse(int start, int end) {
        SentenceSplitter.split(text, start, end).forEach(this::add);
    }

    /** Each line can be searched, and gives no facts: code, say. */
    public void addVerbatim(int start, int end) {
        for (Line line : Line.all(text, start, end)) {
            SentenceSplitter.whole(text, line.start(), line.end()).forEach(piece -> add(piece.worded("")));
        }
    }

    /** A table's row is one sentence, however long. A line of a sheet that is no row is like one of code. */
    public void addRow(int start, int end, @Nullable TableRow row) {
        if (row == null) {
            addVerbatim(start, end);
        } else {
            sentences.add(new Span(start, end, "", heading, row));
        }
    }

    void add(Span sentence) {
        sentences.add(
                heading == null ? sentence : new Span(sentence.start(), sentence.end(), sentence.wording(), heading));
    }

    public @Nullable String heading() {
        return heading;
    }

    public @Nullable String firstHeading() {
        return firstHeading;
    }

    public List<Span> sentences() {
        return sentences;
    }
}

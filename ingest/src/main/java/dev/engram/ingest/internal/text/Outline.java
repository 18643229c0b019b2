package dev.engram.ingest.internal.text;

import dev.engram.index.internal.facts.TableRow;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects a text's sentences in order, each under the headings that are open there. Every format's reader fills one. */
public final class Outline {
    /** A heading is kept with each of its sentences, so a longer one is cut. */
    public static final int HEADING_LENGTH = 200;

    private static final int DEEPEST = 9;

    private final List<Span> sentences = new ArrayList<>();
    private final String text;
    private final List<Heading> open = new ArrayList<>();
    private List<String> headings = List.of();
    private @Nullable String firstHeading;

    private record Heading(int level, String label) {}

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

    /**
     * A heading's own line can be searched, and gives no facts.
     *
     * @param level 1 for the outermost; it closes the headings of its own and of deeper levels
     */
    public void addHeading(int start, int end, String words, int level) {
        SentenceSplitter.whole(text, start, end).forEach(piece -> sentences.add(piece.worded("")));
        String label = label(words);
        open.removeIf(heading -> heading.level() >= Math.min(level, DEEPEST));
        if (label != null) {
            open.add(new Heading(Math.min(level, DEEPEST), label));
        }
        firstHeading = firstHeading == null ? label : firstHeading;
        putUnder(null);
    }

    /** Puts what follows under headings that have no lines here, until the next one that has. */
    void continueUnder(List<String> earlier) {
        earlier.forEach(label -> open.add(new Heading(DEEPEST, label)));
        putUnder(null);
    }

    /** Puts what follows under the open headings, and then under a term or a caption if one is given. */
    public void putUnder(@Nullable String term) {
        headings = Stream.concat(open.stream().map(Heading::label), Stream.ofNullable(term))
                .toList();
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
            sentences.add(new Span(start, end, "", headings, row));
        }
    }

    void add(Span sentence) {
        sentences.add(new Span(sentence.start(), sentence.end(), sentence.wording(), headings, null));
    }

    public @Nullable String firstHeading() {
        return firstHeading;
    }

    public List<Span> sentences() {
        return sentences;
    }
}

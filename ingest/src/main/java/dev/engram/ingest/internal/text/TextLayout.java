package dev.engram.ingest.internal.text;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads plain text as headings, code and prose. */
public final class TextLayout {
    /** A heading with more sentences than this above it is no title. */
    private static final int BEFORE_TITLE = 2;

    private final Markup markup;
    private final String text;
    private final Outline outline;
    private int proseStart;
    private @Nullable String title;

    private TextLayout(Markup markup, List<String> headings) {
        this.markup = markup;
        this.text = markup.blanked();
        this.outline = new Outline(text);
        outline.continueUnder(headings);
    }

    public static Article read(String text) {
        return read(text, List.of(), false);
    }

    /**
     * Reads the rest of a text, which begins under some headings.
     *
     * @param hasAuthor whether its document has a speaker
     */
    public static Article read(String text, List<String> headings, boolean hasAuthor) {
        return read(text, headings, QuotedMail.in(text, false), hasAuthor);
    }

    public static Article readMail(String body) {
        return read(body, List.of(), QuotedMail.in(body, true), true);
    }

    private static Article read(String text, List<String> headings, QuotedMail quotes, boolean hasAuthor) {
        TextLayout layout = new TextLayout(new Markup(quotes.unmarked()), headings);
        layout.read();
        return new Article(
                layout.title,
                text,
                Speakers.attribute(layout.text, quotes.attribute(layout.outline.sentences()), hasAuthor));
    }

    private void read() {
        List<Line> lines = Line.all(text, 0, text.length());
        Line above = null;
        // One line has no layout.
        int index = lines.size() == 1 ? 1 : 0;
        while (index < lines.size()) {
            Line line = lines.get(index);
            int afterCode = line.isBlank() ? index : TextCode.end(lines, index, above);
            if (afterCode > index) {
                addCode(lines.subList(index, afterCode));
                index = afterCode;
                continue;
            }
            String heading = TextHeadings.at(lines, index);
            if (heading != null) {
                addHeading(line, heading);
                above = null;
            } else if (line.hasWords() || line.endsWith(":")) {
                leaveOut(line.start(), TextCode.afterDirective(line));
                above = line;
            }
            index++;
        }
        addProseUpTo(text.length());
    }

    private void addCode(List<Line> code) {
        int end = code.get(code.size() - 1).end();
        leaveOut(code.get(0).start(), end);
        outline.addVerbatim(code.get(0).start(), end);
    }

    private void addHeading(Line line, String words) {
        leaveOut(line.start(), line.end());
        boolean isTitle = outline.firstHeading() == null && outline.sentences().size() <= BEFORE_TITLE;
        outline.addHeading(line.start(), line.end(), Wording.unmarked(words), TextHeadings.level(line));
        if (isTitle) {
            title = outline.firstHeading();
        }
    }

    private void leaveOut(int start, int end) {
        if (start < end) {
            addProseUpTo(start);
            proseStart = end;
        }
    }

    private void addProseUpTo(int end) {
        for (Span sentence : SentenceSplitter.split(text, proseStart, end)) {
            outline.add(
                    sentence.worded(Wording.unmarked(markup.reworded(sentence).wording())));
        }
    }
}

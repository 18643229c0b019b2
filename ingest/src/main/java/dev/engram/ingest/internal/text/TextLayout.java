package dev.engram.ingest.internal.text;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads plain text as headings, code and prose. */
public final class TextLayout {
    /** A heading with more sentences than this above it is no title. */
    private static final int BEFORE_TITLE = 2;

    private static final char ESCAPE = 0x1B;
    private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]*[mK]");

    private final String text;
    private final Outline outline;
    private int proseStart;
    private @Nullable String title;

    private TextLayout(String text, List<String> headings) {
        this.text = text;
        this.outline = new Outline(text);
        outline.continueUnder(headings);
    }

    public static Article read(String text) {
        return read(text, List.of());
    }

    /** Reads the rest of a text, which begins under some headings. */
    static Article read(String text, List<String> headings) {
        TextLayout layout = new TextLayout(uncoloured(text), headings);
        layout.read();
        return new Article(layout.title, text, layout.outline.sentences());
    }

    /** A saved log has a terminal's colour codes. Spaces in their place keep every index as it is. */
    private static String uncoloured(String text) {
        return text.indexOf(ESCAPE) < 0
                ? text
                : COLOUR.matcher(text).replaceAll(code -> " ".repeat(code.end() - code.start()));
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
            outline.add(sentence.worded(Wording.unmarked(sentence.wording())));
        }
    }
}

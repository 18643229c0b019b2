package dev.engram.ingest.internal.tables;

import dev.engram.index.InvalidInputException;
import dev.engram.index.internal.facts.Attribution;
import dev.engram.ingest.internal.text.Article;
import dev.engram.ingest.internal.text.Outline;
import dev.engram.ingest.internal.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes sheets as a document's text, a row to a line. */
public final class SheetText {
    /** The most characters in a file of tables. */
    private static final int MOST = 64 << 20;

    private final StringBuilder text = new StringBuilder();
    private final List<Span> sentences = new ArrayList<>();
    private @Nullable String title;

    /** Adds a sheet. Its name, or else its title, stands as the heading of its rows. */
    public SheetText add(@Nullable String name, List<Tabulation.Line> lines) {
        String own = lines.isEmpty() || lines.get(0).row() != null
                ? null
                : Outline.label(lines.get(0).text());
        String heading = name == null ? own : Outline.label(name);
        Attribution location = Attribution.at(name == null ? null : "sheet " + heading);
        title = sentences.isEmpty() ? own : title;
        text.append(text.isEmpty() || lines.isEmpty() ? "" : "\n");
        for (Tabulation.Line line : lines) {
            int start = text.length();
            checkLength(text.append(line.text()).append('\n').length());
            sentences.add(new Span(
                            start,
                            text.length() - 1,
                            "",
                            Stream.ofNullable(heading).toList(),
                            line.row())
                    .attributed(location));
        }
        return this;
    }

    /** An empty file is what a failed export leaves, and must not take the place of a table. */
    public Article article() {
        if (sentences.isEmpty()) {
            throw new InvalidInputException("the table is empty, without even a header");
        }
        return new Article(title, text.toString(), sentences);
    }

    public static void checkLength(long characters) {
        if (characters > MOST) {
            throw new InvalidInputException(
                    String.format(Locale.ROOT, "a file of tables may have %,d characters; cut it up", MOST));
        }
    }
}

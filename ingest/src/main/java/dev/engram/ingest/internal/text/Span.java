package dev.engram.ingest.internal.text;

import dev.engram.index.internal.facts.Attribution;
import dev.engram.index.internal.facts.TableRow;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A sentence's place in a text.
 *
 * @param wording what the encoder reads: the sentence on one line, without markup; empty if it is to give no facts
 * @param headings those above it, the outermost first; a heading itself has none
 * @param row what it holds, if it is a row of a table
 * @param time in microseconds since the epoch, if it has one apart from its document's
 */
public record Span(
        int start,
        int end,
        String wording,
        List<String> headings,
        @Nullable TableRow row,
        @Nullable Long time,
        Attribution attribution) {
    public Span(int start, int end, String wording, List<String> headings, @Nullable TableRow row) {
        this(start, end, wording, headings, row, null, Attribution.NONE);
    }

    public Span(int start, int end, String wording) {
        this(start, end, wording, List.of(), null);
    }

    /** The nearest one above it. */
    public @Nullable String heading() {
        return headings.isEmpty() ? null : headings.get(headings.size() - 1);
    }

    public Span at(@Nullable Long other) {
        return new Span(start, end, wording, headings, row, other, attribution);
    }

    Span shifted(int by) {
        return new Span(start + by, end + by, wording, headings, row, time, attribution);
    }

    Span worded(String other) {
        return new Span(start, end, other, headings, row, time, attribution);
    }

    public Span attributed(Attribution other) {
        return new Span(start, end, wording, headings, row, time, other);
    }

    Span from(int other) {
        return new Span(other, end, wording, headings, row, time, attribution);
    }
}

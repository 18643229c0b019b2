package dev.engram.ingest.internal.text;

import dev.engram.index.internal.facts.TableRow;
import org.jspecify.annotations.Nullable;

/**
 * A sentence's place in a text.
 *
 * @param wording what the encoder reads: the sentence on one line, without markup; empty if it is to give no facts
 * @param heading the nearest one above it; a heading itself has none
 * @param row what it holds, if it is a row of a table
 */
public record Span(
        int start,
        int end,
        String wording,
        @Nullable String heading,
        @Nullable TableRow row) {
    public Span(int start, int end, String wording, @Nullable String heading) {
        this(start, end, wording, heading, null);
    }

    public Span(int start, int end, String wording) {
        this(start, end, wording, null);
    }

    Span shifted(int by) {
        return new Span(start + by, end + by, wording, heading, row);
    }

    Span worded(String other) {
        return new Span(start, end, other, heading, row);
    }
}

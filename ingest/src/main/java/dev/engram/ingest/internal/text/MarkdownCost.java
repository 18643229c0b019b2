package dev.engram.ingest.internal.text;

/** Estimates the memory of a Markdown text's tree, which its parser builds whole and cannot be stopped in. */
final class MarkdownCost {
    /** Each of these may begin a node. */
    private static final String MARKS = "\n\r*_~`[]!&\\>-+.)";

    private static final int NODE = 250;
    private static final int TAG = 800;

    private MarkdownCost() {}

    static long of(String source) {
        long nodes = source.chars().filter(letter -> MARKS.indexOf(letter) >= 0).count();
        long tags = source.chars().filter(letter -> letter == '<').count();
        int widest = 0;
        for (String line : (Iterable<String>) source.lines()::iterator) {
            // A table's short rows are filled up to the width of its header.
            int bars = (int) line.chars().filter(letter -> letter == '|').count();
            widest = line.isBlank() ? 0 : Math.max(widest, bars);
            nodes += widest;
        }
        return nodes * NODE + tags * TAG + 8L * source.length();
    }
}

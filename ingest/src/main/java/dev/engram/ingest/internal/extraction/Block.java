package dev.engram.ingest.internal.extraction;

import dev.engram.index.internal.facts.TableRow;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of text that no sentence crosses.
 *
 * @param level a heading's, from 1 for the outermost
 * @param start where its document's text has it
 */
record Block(Kind kind, String text, @Nullable TableRow row, int level, int start) {

    private static final Pattern MONOSPACED_FONT =
            Pattern.compile("(?i)courier|mono(?!type)|monl|consol|menlo|monaco|typewriter|cmtt|sftt|code");

    enum Kind {
        HEADING,
        /** What a list of definitions defines. It is the heading of the descriptions after it. */
        TERM,
        DESCRIPTION,
        PROSE,
        /** Code, a table's row, an entry of a table of contents: it can be searched, and gives no facts. */
        VERBATIM,
        /** Code, unless nearly all the document is set like this. */
        MONOSPACED
    }

    static boolean isMonospaced(String font) {
        return MONOSPACED_FONT.matcher(font).find();
    }
}

package dev.engram.ingest.internal.extraction;

import dev.engram.index.InvalidInputException;
import dev.engram.index.Limits;
import dev.engram.ingest.internal.extraction.Block.Kind;
import dev.engram.ingest.internal.tables.Tabulation;
import dev.engram.ingest.internal.text.Article;
import dev.engram.ingest.internal.text.Outline;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gathers a file's blocks, and joins them into an article with a blank line between each two. */
final class Blocks {
    private static final String GAP = "\n\n";
    private static final double TYPEWRITTEN_SHARE = 0.9;

    /** Control characters and halves of surrogate pairs, which fonts with a broken character map give. */
    private static final Pattern NOT_TEXT = Pattern.compile("[\\p{Cs}\\p{Cc}&&[^\\n\\t]]");

    /** A line of a table of contents ends in a page number, after dots. */
    private static final Pattern CONTENTS_ENTRY = Pattern.compile("(?m)\\. ?\\. ?\\. ?\\.\\h*[\\divx]{1,4}$");

    private final List<Block> blocks = new ArrayList<>();
    private long length;

    void add(Kind kind, String text) {
        add(kind, text, 1);
    }

    /** The level counts only for a heading. */
    void add(Kind kind, String text, int level) {
        String clean = NOT_TEXT.matcher(text.replace("\r\n", "\n").replace('\r', '\n'))
                .replaceAll("")
                .stripTrailing();
        if (clean.isEmpty()) {
            return;
        }
        length += clean.length() + GAP.length();
        checkLength(length);
        blocks.add(new Block(CONTENTS_ENTRY.matcher(clean).find() ? Kind.VERBATIM : kind, clean, null, level));
    }

    /** A caption is the heading of its table's rows. */
    void addTable(String caption, List<Tabulation.Line> lines) {
        add(Kind.TERM, caption);
        for (Tabulation.Line line : lines) {
            length += line.text().length() + GAP.length();
            checkLength(length);
            blocks.add(new Block(
                    caption.isBlank() || line.row() == null ? Kind.VERBATIM : Kind.DESCRIPTION,
                    line.text(),
                    line.row(),
                    1));
        }
    }

    static void checkLength(long length) {
        if (length > Limits.TEXT) {
            throw new InvalidInputException(
                    String.format(Locale.ROOT, "it has more than %,d characters of text; cut it up", Limits.TEXT));
        }
    }

    boolean isEmpty() {
        return blocks.isEmpty();
    }

    /** Without a title of its own, an article has its first heading. */
    Article article(@Nullable String title) {
        String text = blocks.stream().map(Block::text).collect(Collectors.joining(GAP));
        boolean typewritten = size(Kind.MONOSPACED) > TYPEWRITTEN_SHARE * (size(Kind.MONOSPACED) + size(Kind.PROSE));
        Outline outline = new Outline(text);

        String term = null;
        int start = 0;
        for (Block block : blocks) {
            int end = start + block.text().length();
            outline.putUnder(block.kind() == Kind.DESCRIPTION ? term : null);
            switch (block.kind()) {
                case HEADING -> {
                    outline.addHeading(start, end, block.text(), block.level());
                    term = null;
                }
                case TERM -> {
                    outline.addVerbatim(start, end);
                    term = Outline.label(block.text());
                }
                case PROSE, DESCRIPTION -> {
                    if (block.row() == null) {
                        outline.addProse(start, end);
                    } else {
                        outline.addRow(start, end, block.row());
                    }
                }
                case VERBATIM -> outline.addRow(start, end, block.row());
                case MONOSPACED -> {
                    if (typewritten) {
                        outline.addProse(start, end);
                    } else {
                        outline.addVerbatim(start, end);
                    }
                }
            }
            start = end + GAP.length();
        }
        String declared =
                title == null ? null : Outline.label(NOT_TEXT.matcher(title).replaceAll(""));
        return new Article(declared == null ? outline.firstHeading() : declared, text, outline.sentences());
    }

    private long size(Kind kind) {
        return blocks.stream()
                .filter(block -> block.kind() == kind)
                .mapToLong(block -> block.text().length())
                .sum();
    }
}

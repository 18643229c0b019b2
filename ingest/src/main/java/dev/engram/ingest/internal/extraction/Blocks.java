package dev.engram.ingest.internal.extraction;

import static java.util.Objects.requireNonNull;

import dev.engram.index.InvalidInputException;
import dev.engram.index.Limits;
import dev.engram.index.internal.facts.Attribution;
import dev.engram.index.internal.facts.TableRow;
import dev.engram.ingest.internal.extraction.Block.Kind;
import dev.engram.ingest.internal.tables.Tabulation;
import dev.engram.ingest.internal.text.Article;
import dev.engram.ingest.internal.text.Outline;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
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
    private final StringBuilder text = new StringBuilder();

    /** Each holds from a place in the text on. */
    private final NavigableMap<Integer, Attribution> attributions = new TreeMap<>(Map.of(0, Attribution.NONE));

    void add(Kind kind, String words) {
        add(kind, words, 1);
    }

    /** The level counts only for a heading. */
    void add(Kind kind, String words, int level) {
        String clean = NOT_TEXT.matcher(words.replace("\r\n", "\n").replace('\r', '\n'))
                .replaceAll("")
                .stripTrailing();
        if (clean.isEmpty()) {
            return;
        }
        // An unticked box states nothing.
        append(
                "",
                clean.startsWith("☐") || CONTENTS_ENTRY.matcher(clean).find() ? Kind.VERBATIM : kind,
                clean,
                null,
                level);
    }

    /** Its speaker's name stands before it, and is no part of a sentence. */
    void addTurn(Attribution attribution, String words) {
        attribute(0, attribution);
        append(
                attribution.speaker() == null ? "" : attribution.speaker() + ": ",
                Kind.PROSE,
                NOT_TEXT.matcher(words).replaceAll(""),
                null,
                1);
    }

    /** Holds for the sentences that begin so far into the next block, or later. */
    void attribute(int ahead, Attribution attribution) {
        attributions.put(text.length() + (text.isEmpty() ? 0 : GAP.length()) + ahead, attribution);
    }

    /** What follows is under no heading. */
    void closeHeadings() {
        blocks.add(new Block(Kind.HEADING, "", null, 1, text.length()));
    }

    private void append(String label, Kind kind, String words, @Nullable TableRow row, int level) {
        text.append(text.isEmpty() ? "" : GAP).append(label);
        blocks.add(new Block(kind, words, row, level, text.length()));
        checkLength(text.append(words).length());
    }

    /** A caption is the heading of its table's rows. */
    void addTable(String caption, List<Tabulation.Line> lines) {
        add(Kind.TERM, caption);
        for (Tabulation.Line line : lines) {
            append(
                    "",
                    caption.isBlank() || line.row() == null ? Kind.VERBATIM : Kind.DESCRIPTION,
                    line.text(),
                    line.row(),
                    1);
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
        String whole = text.toString();
        boolean typewritten = size(Kind.MONOSPACED) > TYPEWRITTEN_SHARE * (size(Kind.MONOSPACED) + size(Kind.PROSE));
        Outline outline = new Outline(whole);

        String term = null;
        for (Block block : blocks) {
            int start = block.start();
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
        }
        String declared =
                title == null ? null : Outline.label(NOT_TEXT.matcher(title).replaceAll(""));
        return new Article(
                declared == null ? outline.firstHeading() : declared,
                whole,
                outline.sentences().stream()
                        .map(sentence -> sentence.attributed(requireNonNull(attributions.floorEntry(sentence.start()))
                                .getValue()))
                        .toList());
    }

    private long size(Kind kind) {
        return blocks.stream()
                .filter(block -> block.kind() == kind)
                .mapToLong(block -> block.text().length())
                .sum();
    }
}

package dev.engram.ingest.internal.extraction;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.summingLong;

import dev.engram.index.internal.facts.Attribution;
import dev.engram.ingest.internal.extraction.Block.Kind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A PDF has only placed letters. This groups its lines into blocks by their spacing, and tells their kinds by type. */
final class PdfParagraphs {
    private static final float LARGER = 1.15f;
    private static final float WIDER_GAP = 1.25f;

    /** The distance between a paragraph's lines, in font sizes. It is measured where a sentence plainly wraps. */
    private static final float USUAL_LEADING = 1.2f;

    private static final float MAX_LEADING = 2.6f;

    private static final int HEADING_LINES = 3;
    private static final int BOLD_HEADING_WORDS = 8;
    private static final Pattern FINISHED = Pattern.compile("[.!?:][\"”’')]*$");
    private static final Pattern SYMBOL_BULLET = Pattern.compile("^\\p{Co}\\s*");

    private final List<PdfLine> lines;
    private final Hyphens hyphens;
    private final float bodySize;
    private final float leading;
    private final boolean boldStandsOut;
    private boolean belowOption;

    private PdfParagraphs(List<PdfLine> lines) {
        this.lines = lines;
        this.hyphens = new Hyphens(lines);
        this.bodySize = commonest(lines.stream()
                        .collect(groupingBy(
                                PdfLine::size,
                                TreeMap::new,
                                summingLong(line -> line.text().length()))))
                .orElse(0f);
        this.leading = commonest(IntStream.range(1, lines.size())
                        .filter(i -> startsLow(lines.get(i)) && !isFinished(lines.get(i - 1)))
                        .mapToObj(i -> Math.round(10 * drop(lines.get(i - 1), lines.get(i))) / 10f)
                        .filter(drop -> drop > 0.5f && drop <= MAX_LEADING)
                        .collect(groupingBy(drop -> drop, TreeMap::new, counting())))
                .orElse(USUAL_LEADING);
        this.boldStandsOut = lines.stream().anyMatch(line -> !line.bold());
    }

    static void addTo(Blocks blocks, List<PdfLine> lines) {
        PdfParagraphs paragraphs = new PdfParagraphs(lines);
        int start = 0;
        for (int end = 1; end <= lines.size(); end++) {
            if (end == lines.size() || !paragraphs.continues(lines.get(start), end)) {
                paragraphs.add(blocks, lines.subList(start, end));
                start = end;
            }
        }
    }

    /** Whether the block that began with the line {@code first} takes in the line at this index. */
    private boolean continues(PdfLine first, int index) {
        PdfLine above = lines.get(index - 1);
        PdfLine line = lines.get(index);
        boolean finished = isFinished(above);
        if (Math.max(above.size(), line.size()) > LARGER * Math.min(above.size(), line.size())) {
            return false;
        }
        // A line that is all in bold or in a code font can also be the middle of a sentence.
        boolean restyled = first.bold() != line.bold() || first.monospaced() != line.monospaced();
        if (restyled && (finished || first.bold() || first.monospaced() || (line.bold() && !startsLow(line)))) {
            return false;
        }
        if (line.page() != above.page() || drop(above, line) < -0.5f) {
            return !finished && !isLarge(line) && !restyled;
        }
        return drop(above, line) <= WIDER_GAP * leading;
    }

    private void add(Blocks blocks, List<PdfLine> block) {
        String text = block.stream()
                .map(line -> SYMBOL_BULLET.matcher(line.text()).replaceFirst("• "))
                .collect(joining("\n"));
        PdfLine first = block.get(0);
        for (int i = 0; i < block.size(); i++) {
            if (i == 0 || block.get(i).page() != block.get(i - 1).page()) {
                int ahead = i == 0
                        ? 0
                        : hyphens.mend(text.lines().limit(i).collect(joining("\n")))
                                .length();
                blocks.attribute(ahead, Attribution.at("page " + block.get(i).page()));
            }
        }
        boolean isBoldLabel = boldStandsOut
                && first.bold()
                && text.split("\\s+", -1).length <= BOLD_HEADING_WORDS
                && !text.endsWith(".");
        if (block.size() <= HEADING_LINES && (isLarge(first) || isBoldLabel)) {
            blocks.add(Kind.HEADING, hyphens.mend(text).replace('\n', ' '));
            belowOption = false;
        } else if (first.monospaced() && block.size() == 1 && text.startsWith("-")) {
            blocks.add(Kind.TERM, text);
            belowOption = true;
        } else if (first.monospaced()) {
            blocks.add(Kind.MONOSPACED, text);
        } else {
            blocks.add(belowOption ? Kind.DESCRIPTION : Kind.PROSE, hyphens.mend(text));
        }
    }

    private boolean isLarge(PdfLine line) {
        return line.size() >= LARGER * bodySize;
    }

    private static boolean isFinished(PdfLine line) {
        return FINISHED.matcher(line.text()).find();
    }

    private static boolean startsLow(PdfLine line) {
        return !line.text().isEmpty() && Character.isLowerCase(line.text().charAt(0));
    }

    /** How far a line is below the one above, in its own font size. */
    private static float drop(PdfLine above, PdfLine line) {
        return (line.baseline() - above.baseline()) / Math.max(1, line.size());
    }

    /** Of equally common values, the first. */
    private static Optional<Float> commonest(Map<Float, Long> counts) {
        return counts.entrySet().stream().max(Map.Entry.comparingByValue()).map(Map.Entry::getKey);
    }
}

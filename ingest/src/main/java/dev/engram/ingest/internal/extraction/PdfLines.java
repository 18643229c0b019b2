package dev.engram.ingest.internal.extraction;

import dev.engram.ingest.internal.text.Allowance;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.text.PDFTextStripper;
import org.apache.pdfbox.text.TextPosition;

/** Takes a PDF's lines in the order that the file draws them, which keeps columns apart, and notes how each is set. */
final class PdfLines extends PDFTextStripper {
    private static final float MARGIN = 0.12f;
    private static final Pattern BOLD = Pattern.compile("(?i)bold|black|cmbx|sfbx|-medi(?:ital)?$");

    /** In bytes of memory. */
    private static final int GLYPH = 500;

    private static final int GRAPHICS_STATE = 600;
    private static final int LINE = 300;

    private final PdfStreams streams;
    private final Allowance allowance;
    private final List<PdfLine> lines = new ArrayList<>();
    private final Map<String, Integer> asides = new LinkedHashMap<>();
    private final List<PdfWord> words = new ArrayList<>();
    private final List<TextPosition> letters = new ArrayList<>();
    private long length;

    private PdfLines(PdfStreams streams, Allowance allowance) {
        this.streams = streams;
        this.allowance = allowance;
    }

    static PdfLines of(PDDocument document, PdfStreams streams, Allowance allowance) throws IOException {
        PdfLines reader = new PdfLines(streams, allowance);
        reader.writeText(document, Writer.nullWriter());
        return reader;
    }

    List<PdfLine> lines() {
        return lines;
    }

    /** What is set at an angle to its page, as a stamp or a watermark is, with the first page that has it. */
    Map<String, Integer> asides() {
        return asides;
    }

    @Override
    public void processPage(PDPage page) throws IOException {
        streams.beginPage(page);
        super.processPage(page);
    }

    @Override
    public void saveGraphicsState() {
        allowance.require((long) GRAPHICS_STATE * getGraphicsStackSize());
        super.saveGraphicsState();
    }

    /** One glyph may stand for any number of characters. */
    @Override
    protected void processTextPosition(TextPosition glyph) {
        streams.spendOnPage(GLYPH + 4L * glyph.getUnicode().length());
        super.processTextPosition(glyph);
    }

    @Override
    protected void writePage() throws IOException {
        Map<Integer, List<TextPosition>> byAngle = charactersByArticle.stream()
                .flatMap(List::stream)
                .collect(Collectors.groupingBy(PdfWord::angle, TreeMap::new, Collectors.toList()));
        int usual = byAngle.entrySet().stream()
                .max(Comparator.comparingInt(angle -> angle.getValue().size()))
                .map(Map.Entry::getKey)
                .orElse(0);
        byAngle.remove(usual);
        byAngle.values().forEach(glyphs -> asides.putIfAbsent(PdfWord.spaced(glyphs), getCurrentPageNo()));
        charactersByArticle.forEach(glyphs -> glyphs.removeIf(glyph -> PdfWord.angle(glyph) != usual));
        // Only when it sorts does PDFBox follow text that is turned against its page.
        setSortByPosition(usual != Math.floorMod(getCurrentPage().getRotation(), 360));
        super.writePage();
    }

    @Override
    protected void writeString(String text, List<TextPosition> positions) {
        words.add(new PdfWord(text, List.copyOf(positions)));
        positions.stream().filter(letter -> !letter.getUnicode().isBlank()).forEach(letters::add);
    }

    @Override
    protected void writeWordSeparator() {
        words.add(new PdfWord(" ", List.of()));
    }

    @Override
    protected void writeLineSeparator() {
        endLine();
    }

    @Override
    protected void writeParagraphEnd() {
        endLine();
    }

    @Override
    protected void endPage(PDPage page) {
        endLine();
    }

    private void endLine() {
        if (!letters.isEmpty()) {

            letters.sort((one, other) -> Float.compare(size(one), size(other)));
            TextPosition typical = letters.get(letters.size() / 2);
            String text = words.stream().map(word -> word.beside(typical)).collect(Collectors.joining());
            length += text.length();
            Blocks.checkLength(length);
            allowance.spend(LINE + (long) Allowance.CHARACTER * text.length());
            float down = typical.getYDirAdj() / getCurrentPage().getCropBox().getHeight();
            List<PDFont> fonts =
                    letters.stream().map(TextPosition::getFont).distinct().toList();
            lines.add(new PdfLine(
                    text.strip(),
                    getCurrentPageNo(),
                    typical.getYDirAdj(),
                    size(typical),
                    fonts.stream().allMatch(font -> BOLD.matcher(name(font)).find()),
                    fonts.stream().allMatch(font -> Block.isMonospaced(name(font))) || haveOneWidth(),
                    down < MARGIN || down > 1 - MARGIN));
        }
        words.clear();
        letters.clear();
    }

    /** Digits and Chinese characters have one width in any font, so only Latin letters can tell. */
    private boolean haveOneWidth() {
        List<TextPosition> latin = letters.stream()
                .filter(letter -> letter.getUnicode().charAt(0) <= '~')
                .toList();
        return latin.stream().map(TextPosition::getUnicode).anyMatch("ilt"::contains)
                && latin.stream().map(TextPosition::getUnicode).anyMatch("aemnow"::contains)
                && latin.stream()
                        .allMatch(letter ->
                                Math.abs(letter.getWidthDirAdj() - latin.get(0).getWidthDirAdj()) < 0.01);
    }

    /** As it appears, after any scaling of the text or the page, to half a point. */
    private static float size(TextPosition letter) {
        return Math.round(2 * Math.abs(letter.getYScale())) / 2f;
    }

    /** The name of a font's subset begins with six random letters. */
    private static String name(PDFont font) {
        String name = Objects.toString(font.getName(), "");
        return name.substring(name.indexOf('+') + 1);
    }
}

package dev.engram.ingest.internal.extraction;

import dev.engram.ingest.internal.text.Wording;
import java.text.Bidi;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.pdfbox.pdmodel.font.PDSimpleFont;
import org.apache.pdfbox.text.TextPosition;
import org.apache.pdfbox.util.Matrix;

/** Some glyphs in a row, and the text that PDFBox makes of them. */
record PdfWord(String text, List<TextPosition> glyphs) {
    private static final Pattern LIGATURE = Pattern.compile("f(?:_?[fijlt]){1,2}|T_h|t_[it]");
    private static final int ANGLES = 10;

    /** Its text on a line of which one letter is typical. */
    String beside(TextPosition typical) {
        StringBuilder mended = new StringBuilder();
        for (int i = 0; i < glyphs.size(); i++) {
            mended.append(i > 0 && jumpsBack(glyphs.get(i - 1), glyphs.get(i)) ? " " : "")
                    .append(of(glyphs.get(i), typical));
        }
        // PDFBox's own text has right-to-left scripts in their order.
        return mended.toString()
                                .equals(glyphs.stream()
                                        .map(TextPosition::getUnicode)
                                        .collect(Collectors.joining()))
                        || Bidi.requiresBidi(text.toCharArray(), 0, text.length())
                ? text
                : mended.toString();
    }

    /** PDFBox joins labels that stand close above each other, or that are drawn from right to left. */
    private static boolean jumpsBack(TextPosition before, TextPosition glyph) {
        return glyph.getXDirAdj() < before.getXDirAdj() - before.getWidthDirAdj() / 2;
    }

    /** In degrees from the page's own baseline, to the nearest ten. */
    static int angle(TextPosition glyph) {
        Matrix matrix = glyph.getTextMatrix();
        return Math.floorMod(
                ANGLES * Math.round(Math.toDegrees(Math.atan2(matrix.getShearY(), matrix.getScaleX())) / ANGLES), 360);
    }

    /** Glyphs of any direction, in the order that they are drawn, with a space for each gap. */
    static String spaced(List<TextPosition> glyphs) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < glyphs.size(); i++) {
            TextPosition before = glyphs.get(Math.max(0, i - 1));
            Matrix here = glyphs.get(i).getTextMatrix();
            double gap = Math.hypot(here.getTranslateX() - before.getEndX(), here.getTranslateY() - before.getEndY());
            text.append(i > 0 && gap > here.getScalingFactorX() / 6 ? " " : "").append(letters(glyphs.get(i)));
        }
        return Wording.of(text.toString());
    }

    /** A small, raised digit marks a note or a power. */
    private static String of(TextPosition glyph, TextPosition typical) {
        float size = Math.abs(typical.getYScale());
        boolean isRaised =
                Math.abs(glyph.getYScale()) < 0.85 * size && typical.getYDirAdj() - glyph.getYDirAdj() > 0.15 * size;
        return isRaised ? Wording.raised(letters(glyph)) : letters(glyph);
    }

    /** Fonts often map a ligature to a wrong character, and yet have its name right. */
    private static String letters(TextPosition glyph) {
        String name = glyph.getFont() instanceof PDSimpleFont font
                        && font.getEncoding() != null
                        && glyph.getCharacterCodes().length == 1
                ? font.getEncoding().getName(glyph.getCharacterCodes()[0])
                : "";
        return name.length() > 1 && LIGATURE.matcher(name).matches() ? name.replace("_", "") : glyph.getUnicode();
    }
}

package dev.engram.ingest.internal.extraction;

import dev.engram.ingest.internal.extraction.Block.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.poi.xwpf.usermodel.IRunElement;
import org.apache.poi.xwpf.usermodel.XWPFParagraph;
import org.apache.poi.xwpf.usermodel.XWPFRun;
import org.apache.poi.xwpf.usermodel.XWPFSDT;
import org.apache.poi.xwpf.usermodel.XWPFStyle;
import org.apache.poi.xwpf.usermodel.XWPFStyles;
import org.apache.xmlbeans.XmlCursor;
import org.apache.xmlbeans.XmlObject;
import org.openxmlformats.schemas.wordprocessingml.x2006.main.CTPPrBase;
import org.w3c.dom.Node;

/** What a paragraph of a Word file says, and what its style makes of it. */
record WordParagraph(XWPFParagraph paragraph) {
    private static final String NAMESPACE =
            "declare namespace w='http://schemas.openxmlformats.org/wordprocessingml/2006/main' ";

    /** Word stores the names of its own styles in English, whatever language it shows them in. */
    private static final Pattern HEADING_STYLE = Pattern.compile("title|heading ?\\d");

    private static final Pattern VERBATIM_STYLE = Pattern.compile("\\bcode|code\\b|preformatted|verbatim|^toc ?\\d");
    private static final Pattern NOTE_MARK = Pattern.compile("\\[(?:foot|end)noteRef:-?\\d+]");
    private static final int BODY_TEXT_LEVEL = 9;

    String text() {
        StringBuilder text = new StringBuilder();
        for (IRunElement element : paragraph.getIRuns()) {
            if (element instanceof XWPFSDT control) {
                text.append(control.getContent().getText());
            } else if (element instanceof XWPFRun run && stands(run)) {
                text.append(run.text());
            }
        }
        return NOTE_MARK.matcher(text).replaceAll("");
    }

    /** Word saves each box twice, for old and for new readers. */
    List<String> textBoxes() {
        return Arrays.stream(paragraph.getCTP().selectPath(NAMESPACE + ".//w:txbxContent/w:p"))
                .map(WordParagraph::wordsIn)
                .distinct()
                .toList();
    }

    boolean isTitle() {
        return styleNames().contains("title");
    }

    /** As a heading, from 1. */
    int level() {
        CTPPrBase properties = paragraph.getCTP().getPPr();
        if (properties != null && properties.isSetOutlineLvl()) {
            return 1 + properties.getOutlineLvl().getVal().intValue();
        }
        return styleNames().stream()
                .filter(HEADING_STYLE.asMatchPredicate())
                .findFirst()
                .map(style -> Math.max(1, Character.digit(style.charAt(style.length() - 1), 10)))
                .orElse(1);
    }

    Kind kind() {
        List<String> styles = styleNames();
        CTPPrBase properties = paragraph.getCTP().getPPr();
        if (styles.stream().anyMatch(HEADING_STYLE.asMatchPredicate())
                || (properties != null
                        && properties.isSetOutlineLvl()
                        && properties.getOutlineLvl().getVal().intValue() < BODY_TEXT_LEVEL)) {
            return Kind.HEADING;
        }
        if (styles.stream().anyMatch(VERBATIM_STYLE.asPredicate())) {
            return Kind.VERBATIM;
        }
        List<XWPFRun> runs = paragraph.getRuns();
        boolean monospaced = !runs.isEmpty()
                && runs.stream().allMatch(run -> Block.isMonospaced(Objects.toString(run.getFontFamily(), "")));
        return monospaced ? Kind.MONOSPACED : Kind.PROSE;
    }

    /** Its style's, and those of the styles that this is based on. */
    private List<String> styleNames() {
        XWPFStyles styles = paragraph.getDocument().getStyles();
        List<String> names = new ArrayList<>();
        String id = paragraph.getStyleID();
        while (id != null) {
            XWPFStyle style = styles == null ? null : styles.getStyle(id);
            String name = (style == null ? id : Objects.toString(style.getName(), id)).toLowerCase(Locale.ROOT);
            if (names.contains(name)) {
                break;
            }
            names.add(name);
            id = style == null ? null : style.getBasisStyleID();
        }
        return names;
    }

    private static boolean stands(XWPFRun run) {
        Node parent = run.getCTR().getDomNode().getParentNode();
        return !run.isStrikeThrough()
                && !run.isDoubleStrikeThrough()
                && !run.isVanish()
                && !List.of("del", "moveFrom").contains(parent.getLocalName());
    }

    private static String wordsIn(XmlObject boxed) {
        StringBuilder words = new StringBuilder();
        for (XmlObject piece : boxed.selectPath(NAMESPACE + ".//w:t")) {
            try (XmlCursor cursor = piece.newCursor()) {
                words.append(cursor.getTextValue());
            }
        }
        return words.toString();
    }
}

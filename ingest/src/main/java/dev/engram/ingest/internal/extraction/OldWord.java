package dev.engram.ingest.internal.extraction;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.poi.hwpf.HWPFDocument;
import org.apache.poi.hwpf.model.StyleDescription;
import org.apache.poi.hwpf.model.StyleSheet;
import org.apache.poi.hwpf.usermodel.CharacterRun;
import org.apache.poi.hwpf.usermodel.Paragraph;
import org.apache.poi.hwpf.usermodel.Range;
import org.apache.poi.hwpf.usermodel.Table;
import org.apache.poi.hwpf.usermodel.TableCell;
import org.apache.poi.hwpf.usermodel.TableRow;
import org.jsoup.nodes.Element;

/** Reads a .doc file as it stands with all tracked changes accepted. */
final class OldWord {
    private final Page page = new Page();
    private final FieldDepth fields = new FieldDepth();
    private final StyleSheet styles;

    private OldWord(StyleSheet styles) {
        this.styles = styles;
    }

    static Page read(HWPFDocument document) {
        OldWord word = new OldWord(document.getStyleSheet());
        word.addAll(document.getRange(), word.page.body);
        word.addAll(document.getMainTextboxRange(), word.page.body);
        word.addAll(document.getFootnoteRange(), word.page.notes);
        word.addAll(document.getEndnoteRange(), word.page.notes);
        word.addAll(document.getHeaderStoryRange(), word.page.margins);
        return word.page;
    }

    private void addAll(Range range, Element out) {
        for (int i = 0; range.getEndOffset() > range.getStartOffset() && i < range.numParagraphs(); ) {
            Paragraph paragraph = range.getParagraph(i);
            if (paragraph.isInTable() && paragraph.getTableLevel() == 1) {
                Table table = range.getTable(paragraph);
                addTable(table, out);
                i += Math.max(1, table.numParagraphs());
            } else {
                addParagraph(paragraph, out);
                i++;
            }
        }
    }

    private void addTable(Table table, Element out) {
        RuledTable ruled = new RuledTable(RuledTable.TWIPS);
        for (int i = 0; i < table.numRows(); i++) {
            ruled.beginRow();
            TableRow row = table.getRow(i);
            for (int j = 0; j < row.numCells(); j++) {
                TableCell cell = row.getCell(j);
                Element contents = new Element("td");
                IntStream.range(0, cell.numParagraphs()).forEach(k -> addParagraph(cell.getParagraph(k), contents));
                ruled.add(
                        contents,
                        cell.getLeftEdge() + cell.getWidth(),
                        cell.isVerticallyMerged() && !cell.isFirstVerticallyMerged());
            }
        }
        ruled.appendTo(out);
    }

    private void addParagraph(Paragraph paragraph, Element out) {
        StyleDescription style = paragraph.getStyleIndex() < styles.numStyles()
                ? styles.getStyleDescription(paragraph.getStyleIndex())
                : null;
        String name = style == null ? "" : Objects.toString(style.getName(), "");
        Element written = out.appendElement(Page.tag(List.of(name), paragraph.getLvl()));
        for (int i = 0; i < paragraph.numCharacterRuns(); i++) {
            CharacterRun run = paragraph.getCharacterRun(i);
            String text = shown(run.text());
            if (!run.isMarkedDeleted() && !run.isVanished() && !run.isStrikeThrough() && !run.isDoubleStrikeThrough()) {
                Page.write(written, text, run.getSubSuperScriptIndex() == 1);
            }
        }
        page.title =
                page.title == null && name.equalsIgnoreCase("title") && written.hasText() ? written.text() : page.title;
    }

    /** Control characters stand for fields, breaks and pictures. */
    private String shown(String saved) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < saved.length(); i++) {
            char character = saved.charAt(i);
            switch (character) {
                case 0x13 -> fields.begin();
                case 0x14 -> fields.separate();
                case 0x15 -> fields.end();
                case 0x01 -> page.hasPictures = true;
                case 0x0B, 0x0C -> text.append('\n');
                case 0x1E -> text.append('-');
                default ->
                    text.append(
                            fields.isShown() && (character >= ' ' || character == '\t')
                                    ? String.valueOf(character)
                                    : "");
            }
        }
        return text.toString();
    }
}

package dev.engram.ingest.internal.extraction;

import dev.engram.index.InvalidInputException;
import dev.engram.ingest.internal.extraction.Block.Kind;
import dev.engram.ingest.internal.text.Allowance;
import dev.engram.ingest.internal.text.Article;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.poi.poifs.filesystem.FileMagic;
import org.apache.poi.xwpf.usermodel.IBodyElement;
import org.apache.poi.xwpf.usermodel.ICell;
import org.apache.poi.xwpf.usermodel.XWPFDocument;
import org.apache.poi.xwpf.usermodel.XWPFParagraph;
import org.apache.poi.xwpf.usermodel.XWPFSDT;
import org.apache.poi.xwpf.usermodel.XWPFSDTCell;
import org.apache.poi.xwpf.usermodel.XWPFTable;
import org.apache.poi.xwpf.usermodel.XWPFTableCell;
import org.apache.poi.xwpf.usermodel.XWPFTableRow;
import org.jspecify.annotations.Nullable;

/** Reads a .docx file as it stands with all tracked changes accepted: its body, then its notes, headers and footers. */
public final class Word {
    private final Blocks blocks = new Blocks();
    private @Nullable String title;

    private Word() {}

    public static Article read(byte[] file) {
        if (FileMagic.valueOf(file) == FileMagic.OLE2) {
            throw new InvalidInputException("this Word file is protected by a password, or is in the old .doc format;"
                    + " save a copy as .docx without a password");
        }
        try (XWPFDocument document = open(file)) {
            return new Word().read(document);
        } catch (InvalidInputException e) {
            throw e;
        } catch (IOException | RuntimeException | StackOverflowError e) {
            throw Damage.of("Word file", e);
        }
    }

    private static XWPFDocument open(byte[] file) throws IOException {
        new OfficeCost(new Allowance()).spendOnArchive(file, part -> true);
        return new XWPFDocument(new ByteArrayInputStream(file));
    }

    private Article read(XWPFDocument document) {
        add(document.getBodyElements());
        if (blocks.isEmpty() && !document.getAllPictures().isEmpty()) {
            throw new InvalidInputException(
                    "this Word file has pictures and no text, as a scan has; run it through text recognition (OCR)");
        }
        List<IBodyElement> notes = new ArrayList<>();
        document.getFootnotes().forEach(note -> notes.addAll(note.getBodyElements()));
        document.getEndnotes().forEach(note -> notes.addAll(note.getBodyElements()));
        if (notes.stream()
                .anyMatch(note ->
                        note instanceof XWPFParagraph line && !line.getText().isBlank())) {
            blocks.add(Kind.HEADING, "Notes");
            add(notes);
        }
        Stream.concat(document.getHeaderList().stream(), document.getFooterList().stream())
                .map(margin -> margin.getText().strip())
                .distinct()
                .forEach(margin -> blocks.add(Kind.VERBATIM, margin));
        return blocks.article(title);
    }

    private void add(List<IBodyElement> elements) {
        for (IBodyElement element : elements) {
            if (element instanceof XWPFParagraph paragraph) {
                add(new WordParagraph(paragraph));
            } else if (element instanceof XWPFTable table) {
                table.getRows().forEach(this::add);
            } else if (element instanceof XWPFSDT control) {
                control.getContent().getText().lines().forEach(this::addControlled);
            }
        }
    }

    /** The text of a content control comes without styles. Most often it is a table of contents, with page numbers. */
    private void addControlled(String line) {
        blocks.add(line.matches(".*\\t\\d+") ? Kind.VERBATIM : Kind.PROSE, line);
    }

    private void add(WordParagraph paragraph) {
        String text = paragraph.text();
        if (title == null && !text.isBlank() && paragraph.isTitle()) {
            title = text;
        }
        blocks.add(paragraph.kind(), text, paragraph.level());
        paragraph.textBoxes().forEach(boxed -> blocks.add(Kind.PROSE, boxed));
    }

    /** A row with one cell, or with several paragraphs in a cell, lays out prose, and is no row of data. */
    private void add(XWPFTableRow row) {
        List<XWPFTableCell> cells = row.getTableCells();
        if (row.getTableICells().size() > cells.size()
                || (cells.size() > 1 && cells.stream().allMatch(Word::isOneParagraph))) {
            blocks.add(
                    Kind.VERBATIM, row.getTableICells().stream().map(Word::text).collect(Collectors.joining(" | ")));
        } else {
            cells.forEach(cell -> add(cell.getBodyElements()));
        }
    }

    private static boolean isOneParagraph(XWPFTableCell cell) {
        return cell.getBodyElements().size() == 1 && cell.getParagraphs().size() == 1;
    }

    private static String text(ICell cell) {
        if (cell instanceof XWPFSDTCell control) {
            return control.getContent().getText();
        }
        return ((XWPFTableCell) cell)
                .getParagraphs().stream()
                        .map(paragraph -> new WordParagraph(paragraph).text())
                        .collect(Collectors.joining(" "));
    }
}

package dev.engram.ingest.internal.extraction;

import dev.engram.ingest.internal.tables.SheetText;
import dev.engram.ingest.internal.tables.Tabulation;
import dev.engram.ingest.internal.text.Allowance;
import dev.engram.ingest.internal.text.Article;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.poi.ss.util.CellAddress;
import org.apache.poi.ss.util.CellRangeAddress;
import org.jsoup.nodes.Element;

/** Reads the sheets of an .xlsx file that are not hidden. A formula gives the value that was saved with it. */
final class Workbook {
    /** In bytes of memory. */
    private static final int STRING = 48;

    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    private final List<String> strings = new ArrayList<>();
    private final Map<Integer, String> formats = new HashMap<>();

    /** The number of each style's format. */
    private final List<Integer> styles = new ArrayList<>();

    private final CellValues values;
    private final Allowance allowance;
    private String amongStyles = "";
    private int column;

    private Workbook(CellValues values, Allowance allowance) {
        this.values = values;
        this.allowance = allowance;
    }

    static Article read(Zip zip, String part, Element xml, Tabulation tabulation) throws IOException {
        boolean from1904 =
                Xml.attribute(Xml.child(xml, "workbookPr"), "date1904").matches("1|true");
        Workbook book = new Workbook(new CellValues(from1904), tabulation.allowance());
        for (String styles : zip.related(part, "styles")) {
            zip.stream(styles, book::addStyle);
        }
        for (String strings : zip.related(part, "sharedStrings")) {
            zip.stream(strings, book::addString);
        }
        Map<String, Zip.Related> related = zip.related(part);
        SheetText text = new SheetText();
        for (Element sheet : Xml.all(xml, "sheet")) {
            Zip.Related contents = related.get(Xml.reference(sheet, "id"));
            if (sheet.attr("state").matches("visible|")) {
                if (contents == null) {
                    throw new IOException("it lacks the sheet " + sheet.attr("name"));
                }
                SheetCells cells = new SheetCells(sheet.attr("name"), tabulation);
                zip.stream(contents.part(), element -> book.add(element, cells));
                cells.addTo(text, book.values);
            }
        }
        return text.article();
    }

    private void addStyle(XMLStreamReader xml) {
        String name = xml.getLocalName();
        int format = Xml.number(Xml.attribute(xml, "numFmtId"), 0);
        amongStyles = name.matches("numFmts|cellXfs|cellStyleXfs|dxfs") ? name : amongStyles;
        if (name.equals("numFmt") && amongStyles.equals("numFmts")) {
            formats.put(format, kept(Xml.attribute(xml, "formatCode")));
        } else if (name.equals("xf") && amongStyles.equals("cellXfs")) {
            allowance.spend(STRING);
            styles.add(format);
        }
    }

    private void addString(XMLStreamReader xml) throws XMLStreamException {
        if (xml.getLocalName().equals("si")) {
            strings.add(kept(contents(xml).getOrDefault("t", "")));
        }
    }

    private void add(XMLStreamReader xml, SheetCells cells) throws XMLStreamException {
        switch (xml.getLocalName()) {
            case "row" -> {
                cells.startRow(Xml.number(Xml.attribute(xml, "r"), cells.nextRow() + 1) - 1);
                column = -1;
            }
            case "c" -> addCell(xml, cells);
            case "mergeCell" -> cells.merge(CellRangeAddress.valueOf(Xml.attribute(xml, "ref")));
            case "extLst", "drawing", "controls", "oleObjects" -> Xml.forEachText(xml, (open, text) -> {});
            default -> {}
        }
    }

    private void addCell(XMLStreamReader xml, SheetCells cells) throws XMLStreamException {
        String reference = Xml.attribute(xml, "r");
        column = reference.isEmpty() ? column + 1 : new CellAddress(reference).getColumn();
        String type = Xml.attribute(xml, "t");
        int style = Xml.number(Xml.attribute(xml, "s"), 0);
        int format = style < styles.size() ? styles.get(style) : 0;
        Map<String, String> contents = contents(xml);
        String saved = contents.getOrDefault("v", contents.getOrDefault("t", ""));
        if (!saved.isEmpty()) {
            cells.set(
                    column,
                    switch (type) {
                        case "s" -> strings.get(Integer.parseInt(saved.strip()));
                        case "b" -> saved.equals("0") ? "FALSE" : "TRUE";
                        case "d" -> CellValues.date(saved);
                        case "n", "" -> values.of(saved, format, formats.get(format));
                        default -> saved;
                    });
        } else if (contents.containsKey("f") && !(type.equals("str") && contents.containsKey("v"))) {
            cells.lacksValue(column);
        }
    }

    /** The text of each kind of element inside one, without the guides to pronouncing it. */
    private Map<String, String> contents(XMLStreamReader xml) throws XMLStreamException {
        Map<String, StringBuilder> texts = new HashMap<>(4);
        Xml.forEachText(xml, (open, text) -> {
            if (!open.contains("rPh")) {
                allowance.require(Allowance.CHARACTER
                        * (long) texts.computeIfAbsent(open.element(), first -> new StringBuilder())
                                .append(text)
                                .length());
            }
        });
        Map<String, String> contents = new HashMap<>(4);
        texts.forEach((name, text) -> contents.put(
                name,
                ESCAPE.matcher(text)
                        .replaceAll(code ->
                                Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))))));
        return contents;
    }

    private String kept(String text) {
        allowance.spend(STRING + 2L * text.length());
        return text;
    }
}

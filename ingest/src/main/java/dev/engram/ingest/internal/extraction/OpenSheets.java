package dev.engram.ingest.internal.extraction;

import dev.engram.index.Limits;
import dev.engram.ingest.internal.tables.SheetText;
import dev.engram.ingest.internal.tables.Tabulation;
import dev.engram.ingest.internal.text.Article;
import java.io.IOException;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.poi.ss.util.CellRangeAddress;
import org.jspecify.annotations.Nullable;

/** Reads the sheets of an .ods file that are not hidden, by their cells' stored values. */
final class OpenSheets {
    private final CellValues values = new CellValues(false);
    private final SheetText text = new SheetText();
    private final Set<String> hiddenStyles = new HashSet<>();
    private final Tabulation tabulation;
    private String style = "";
    private @Nullable SheetCells cells;

    /** The filled cells of the row that is being read, which stands so many times. */
    private final Map<Integer, String> row = new TreeMap<>();

    private int copies;
    private int number;
    private int column;

    private OpenSheets(Tabulation tabulation) {
        this.tabulation = tabulation;
    }

    static Article read(Zip zip, Tabulation tabulation) throws IOException {
        OpenSheets book = new OpenSheets(tabulation);
        zip.stream("content.xml", book::add);
        book.endSheet();
        return book.text.article();
    }

    private void add(XMLStreamReader xml) throws XMLStreamException {
        switch (xml.getLocalName()) {
            case "style" -> style = Xml.attribute(xml, "name");
            case "table-properties" -> {
                if (Xml.attribute(xml, "display").equals("false")) {
                    hiddenStyles.add(style);
                }
            }
            case "table" -> {
                endSheet();
                cells = hiddenStyles.contains(Xml.attribute(xml, "style-name"))
                        ? null
                        : new SheetCells(Xml.attribute(xml, "name"), tabulation);
                number = 0;
            }
            case "table-row" -> {
                endRow();
                copies = Xml.number(Xml.attribute(xml, "number-rows-repeated"), 1);
            }
            case "table-cell", "covered-table-cell" -> addCell(xml);
            case "tracked-changes", "shapes" -> Xml.forEachText(xml, (open, words) -> {});
            default -> {}
        }
    }

    private void addCell(XMLStreamReader xml) throws XMLStreamException {
        int repeats = Xml.number(Xml.attribute(xml, "number-columns-repeated"), 1);
        int across = Xml.number(Xml.attribute(xml, "number-columns-spanned"), 1);
        int down = Xml.number(Xml.attribute(xml, "number-rows-spanned"), 1);
        if (cells != null && (across > 1 || down > 1)) {
            cells.merge(new CellRangeAddress(number, number + down - 1, column, column + across - 1));
        }
        String type = Xml.attribute(xml, "value-type");
        String value = type.matches("float|percentage|currency")
                ? values.number(
                        Double.parseDouble(Xml.attribute(xml, "value")),
                        type.equals("percentage"),
                        Xml.attribute(xml, "currency"))
                : CellValues.date(Xml.attribute(xml, "date-value"));
        StringBuilder shown = new StringBuilder();
        Xml.forEachText(xml, (open, words) -> {
            if (open.contains("p") && !open.contains("annotation") && !open.contains("frame")) {
                Blocks.checkLength(
                        shown.append(words.isEmpty() && open.element().matches("p|s|tab|line-break") ? " " : words)
                                .length());
            }
        });
        // A formula that failed is saved as 0, and shown as its error.
        String cell =
                value.isEmpty() || shown.indexOf(" #") == 0 ? shown.toString().strip() : value;
        for (int copy = 0; copy < Math.min(repeats, 4 * Limits.COLUMNS) && !cell.isEmpty(); copy++) {
            tabulation.allowance().require(100L * row.size());
            row.put(column + copy, cell);
        }
        column += repeats;
    }

    private void endRow() {
        for (int copy = 0; cells != null && copy < (row.isEmpty() ? Math.min(1, copies) : copies); copy++) {
            cells.startRow(number + copy);
            row.forEach(cells::set);
        }
        number += copies;
        row.clear();
        copies = 0;
        column = 0;
    }

    private void endSheet() {
        endRow();
        if (cells != null) {
            cells.addTo(text, values);
        }
    }
}

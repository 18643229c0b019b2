package dev.engram.ingest.internal.extraction;

import dev.engram.index.Limits;
import dev.engram.ingest.internal.text.Allowance;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.poi.ss.util.CellAddress;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.util.XMLHelper;
import org.apache.poi.xssf.eventusermodel.XSSFSheetXMLHandler;
import org.apache.poi.xssf.model.SharedStrings;
import org.apache.poi.xssf.model.Styles;
import org.apache.poi.xssf.usermodel.XSSFComment;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;

/** Gathers the cells of one sheet of a workbook, row by row. */
final class SheetCells implements XSSFSheetXMLHandler.SheetContentsHandler {
    /** In bytes of memory. */
    private static final int ROW = 120;

    private static final int STRING = 48;
    private static final int PLACE = 8;

    private final Allowance allowance;
    private final List<List<String>> rows = new ArrayList<>();
    private final NavigableMap<Integer, List<String>> byNumber = new TreeMap<>();
    private long cells;
    private int next;
    private boolean hasMerged;

    private SheetCells(Allowance allowance) {
        this.allowance = allowance;
    }

    static SheetCells read(
            InputStream sheet, Styles styles, SharedStrings strings, CellValues values, Allowance allowance)
            throws IOException, SAXException, ParserConfigurationException {
        SheetCells contents = new SheetCells(allowance);
        XMLReader parser = XMLHelper.newXMLReader();
        parser.setContentHandler(new XSSFSheetXMLHandler(styles, strings, contents, values, false) {
            @Override
            public void startElement(String uri, String name, String qualified, Attributes attributes)
                    throws SAXException {
                super.startElement(uri, name, qualified, attributes);
                if (name.equals("mergeCell")) {
                    contents.spread(CellRangeAddress.valueOf(attributes.getValue("ref")));
                }
            }
        });
        parser.parse(new InputSource(sheet));
        return contents;
    }

    List<List<String>> rows() {
        return rows;
    }

    /** Whether some value stands in several places because its cell is merged. */
    boolean hasMerged() {
        return hasMerged;
    }

    @Override
    public void startRow(int number) {
        allowance.spend(ROW);
        if (number > next) {
            rows.add(List.of());
        }
        next = number + 1;
        rows.add(new ArrayList<>());
        byNumber.put(number, rows.get(rows.size() - 1));
    }

    @Override
    public void endRow(int number) {
        // The next one's start does all that is needed.
    }

    @Override
    public void cell(@Nullable String reference, @Nullable String value, @Nullable XSSFComment comment) {
        List<String> row = rows.get(rows.size() - 1);
        int column = reference == null ? row.size() : new CellAddress(reference).getColumn();
        allowance.spend(STRING + (value == null ? 0 : value.length()));
        set(row, column, value == null || value.startsWith("ERROR:") ? "" : value);
    }

    /** A merged cell stands in each of its places, unless it is alone in its row, as a title is. */
    private void spread(CellRangeAddress merged) {
        List<String> top = byNumber.getOrDefault(merged.getFirstRow(), List.of());
        if (merged.getFirstColumn() < top.size()
                && top.stream().filter(cell -> !cell.isEmpty()).limit(2).count() > 1) {
            String value = top.get(merged.getFirstColumn());
            hasMerged = true;
            for (List<String> row : byNumber.subMap(merged.getFirstRow(), true, merged.getLastRow(), true)
                    .values()) {
                for (int column = merged.getFirstColumn(); column <= merged.getLastColumn(); column++) {
                    set(row, column, value);
                }
            }
        }
    }

    private void set(List<String> row, int column, String value) {
        cells += Math.max(1, column + 1 - row.size());
        Limits.checkTable(cells / 2, 1);
        allowance.spend((long) PLACE * Math.max(0, column + 1 - row.size()));
        row.addAll(Collections.nCopies(Math.max(0, column + 1 - row.size()), ""));
        row.set(column, value);
    }
}

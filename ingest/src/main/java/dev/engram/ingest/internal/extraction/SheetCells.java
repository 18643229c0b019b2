package dev.engram.ingest.internal.extraction;

import dev.engram.index.Limits;
import dev.engram.ingest.internal.tables.Dialect;
import dev.engram.ingest.internal.tables.SheetText;
import dev.engram.ingest.internal.tables.Tabulation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.poi.ss.util.CellAddress;
import org.apache.poi.ss.util.CellRangeAddress;

/** Gathers the cells of one sheet of a workbook, row by row. */
final class SheetCells {
    /** In bytes of memory. */
    private static final int ROW = 120;

    private static final int STRING = 48;
    private static final int PLACE = 8;

    private final String name;
    private final Tabulation tabulation;
    private final List<List<String>> rows = new ArrayList<>();
    private final NavigableMap<Integer, List<String>> byNumber = new TreeMap<>();
    private final List<CellRangeAddress> merges = new ArrayList<>();
    private long cells;
    private int next;
    private boolean hasMerged;
    private int unsaved;
    private String firstUnsaved = "";

    SheetCells(String name, Tabulation tabulation) {
        this.name = name;
        this.tabulation = tabulation;
    }

    /** That of the row after the last one begun, from 0. */
    int nextRow() {
        return next;
    }

    void startRow(int number) {
        tabulation.allowance().spend(ROW);
        if (number > next) {
            rows.add(List.of());
        }
        next = number + 1;
        rows.add(new ArrayList<>());
        byNumber.put(number, rows.get(rows.size() - 1));
    }

    void set(int column, String value) {
        if (!value.isEmpty()) {
            tabulation.allowance().spend(STRING + (long) value.length());
            set(rows.get(rows.size() - 1), column, value);
        }
    }

    /** Notes a formula that was saved without its value. */
    void lacksValue(int column) {
        firstUnsaved = unsaved++ == 0 ? new CellAddress(next - 1, column).formatAsString() : firstUnsaved;
    }

    void merge(CellRangeAddress merged) {
        tabulation.allowance().spend(STRING);
        merges.add(merged);
    }

    void addTo(SheetText text, CellValues values) {
        merges.forEach(this::spread);
        if (unsaved > 0) {
            tabulation.notice("formulas that were saved without their values are blank: " + firstUnsaved
                    + (unsaved == 1 ? "" : " and " + (unsaved - 1) + " more") + " in the sheet \"" + name
                    + "\"; open the file in a spreadsheet and save it again");
        }
        text.add(name, tabulation.read(rows, new Dialect(false, values.fractions(), hasMerged, false)));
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
        tabulation.allowance().spend((long) PLACE * Math.max(0, column + 1 - row.size()));
        row.addAll(Collections.nCopies(Math.max(0, column + 1 - row.size()), ""));
        row.set(column, value);
    }
}

package dev.engram.index.internal.facts;

import dev.engram.index.InvalidInputException;
import dev.engram.index.Limits;
import dev.engram.index.Symbol;
import dev.engram.index.Tuple;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a sentence holds that is a row of a table. Its cells become facts, and skip the encoder.
 *
 * @param table which of its document's tables, from 1
 * @param number from 1, and 0 for the header
 * @param cells one for each column; an empty one is no fact
 * @param version the entity that it is a record of, if it is a record and no row of a sheet
 */
public record TableRow(
        int table,
        int number,
        List<String> columns,
        List<String> cells,
        @Nullable EntityVersion version) {
    /** Stands between the cells in the text of a row. */
    public static final String GAP = " | ";

    private static final Pattern GAPS = Pattern.compile(GAP, Pattern.LITERAL);

    public TableRow(int table, int number, List<String> columns, List<String> cells) {
        this(table, number, columns, cells, null);
    }

    public TableRow {
        columns = List.copyOf(columns);
        cells = List.copyOf(cells);
        if (table < 1
                || number < 0
                || cells.size() != columns.size()
                || (columns.isEmpty() && version == null)
                || columns.contains("")) {
            throw new InvalidInputException("A row needs a number, and a cell for each of its table's named columns");
        }
        if (version == null) {
            Limits.checkTable(number, columns.size());
        }
        columns.forEach(column -> Limits.checkText("A column's name", column, Limits.SYMBOL));
        cells.forEach(cell -> Limits.checkText("A cell", cell, Limits.SYMBOL));
    }

    /** The cells of a row whose text has them as they are. Only other rows need to keep theirs apart. */
    public static List<String> split(String text) {
        return List.of(GAPS.split(text, -1));
    }

    /** (row, column, cell) for each cell that is not empty. The header has none. */
    public List<Tuple> tuples(String tableName) {
        List<Tuple> tuples = new ArrayList<>();
        Symbol row = version == null ? symbol(tableName, number) : Symbol.of(version.entity());
        for (int i = 0; number > 0 && i < cells.size(); i++) {
            if (!cells.get(i).isEmpty()) {
                tuples.add(new Tuple(row, Symbol.of(columns.get(i)), Symbol.of(cells.get(i))));
            }
        }
        return tuples;
    }

    /** How many {@link #tuples} it has. */
    public int facts() {
        return number == 0 ? 0 : cells.size() - Collections.frequency(cells, "");
    }

    static Symbol symbol(String tableName, int number) {
        return Symbol.of(tableName + " row " + number);
    }
}

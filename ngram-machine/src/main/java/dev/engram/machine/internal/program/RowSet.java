package dev.engram.machine.internal.program;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.machine.internal.cells.Column;
import dev.engram.machine.internal.cells.Grid;
import java.util.AbstractList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** A variable that holds rows of a table. A table can have very many, so their values and evidence are made when asked for. */
final class RowSet extends AbstractList<Value> {
    /** A value shows the cells of so many rows at most. */
    static final int MOST_CITED = 1000;

    private final Grid grid;
    private final BitSet rows;
    private final int size;
    private final IntFunction<Stream<StoredFact>> reasons;

    /** The first rows' numbers, as far as they have been asked for. */
    private int[] numbers = new int[0];

    /** @param reasons for one of the rows, the cells that it is here for */
    RowSet(Grid grid, BitSet rows, IntFunction<Stream<StoredFact>> reasons) {
        this.grid = grid;
        this.rows = rows;
        this.size = rows.cardinality();
        this.reasons = reasons;
    }

    Grid grid() {
        return grid;
    }

    BitSet rows() {
        return rows;
    }

    Stream<StoredFact> reasons(int row) {
        return reasons.apply(row);
    }

    /** Those that are among some others too, each for its cells in some columns. */
    RowSet keeping(BitSet others, Column... columns) {
        return new RowSet(
                grid,
                Grid.both(rows, others),
                row -> Stream.concat(reasons(row), Stream.of(columns).flatMap(column -> cell(row, column))));
    }

    /** The same rows, with further evidence for each. */
    RowSet restingOn(List<Value> values) {
        return new RowSet(
                grid,
                rows,
                row -> Stream.concat(
                        values.stream()
                                .limit(MOST_CITED)
                                .flatMap(value -> value.grounds().stream())
                                .flatMap(ground -> Stream.ofNullable(ground.fact())),
                        reasons(row)));
    }

    /** The cells that all rows are here for. A row that needed none stands by its first. */
    List<StoredFact> evidence() {
        return rows.stream()
                .limit(MOST_CITED)
                .mapToObj(this::evidence)
                .flatMap(List::stream)
                .toList();
    }

    /** What a row's cell in a column says. */
    Value valueOf(int row, Column column) {
        return valueOf(row, column, grid.stored().cell(row, column.index()));
    }

    /** The same for each item of the cell. */
    Stream<Value> itemsOf(int row, Column column) {
        return column.items(grid.stored().cell(row, column.index())).stream().map(item -> valueOf(row, column, item));
    }

    private Value valueOf(int row, Column column, String text) {
        return Value.ofCells(
                Symbol.of(text),
                () -> Stream.concat(reasons(row), cell(row, column)).toList());
    }

    @Override
    public Value get(int index) {
        if (index >= numbers.length) {
            numbers = rows.stream().limit(64 + 4L * index).toArray();
        }
        int row = numbers[index];
        return Value.ofCells(grid.stored().cells().symbol(row), () -> evidence(row));
    }

    @Override
    public int size() {
        return size;
    }

    private List<StoredFact> evidence(int row) {
        List<StoredFact> cells = reasons(row).toList();
        return cells.isEmpty()
                ? grid.columns().stream()
                        .filter(column -> !column.isBlank(row))
                        .limit(1)
                        .flatMap(column -> cell(row, column))
                        .toList()
                : cells;
    }

    private Stream<StoredFact> cell(int row, Column column) {
        return grid.stored().cells().facts(row, column.index()).stream();
    }
}

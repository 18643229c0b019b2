package dev.engram.machine.internal.cells;

import dev.engram.index.InvalidInputException;
import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.StoredTable;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** A table, as programs see it. Safe for many threads. */
public final class Grid {
    private final StoredTable stored;
    private final List<Column> columns;
    private final BitSet body = new BitSet();
    private final Map<Column, Units> units = new ConcurrentHashMap<>();

    private Grid(StoredTable stored) {
        this.stored = stored;
        this.columns = IntStream.range(0, stored.columns().size())
                .mapToObj(index -> new Column(stored, index))
                .toList();
        body.set(0, stored.rows());
        if (!stored.cells().areEntities()) {
            body.andNot(Subtotals.among(columns));
            if (endsInTotals()) {
                body.clear(stored.rows() - 1);
            }
        }
    }

    public static Grid of(StoredTable table) {
        return table.derived(Grid.class, Grid::new);
    }

    public StoredTable stored() {
        return stored;
    }

    public List<Column> columns() {
        return columns;
    }

    public Units units(Column column) {
        return units.computeIfAbsent(column, first -> Units.of(column, columns));
    }

    /** All rows, but for those of totals. */
    public BitSet body() {
        return body;
    }

    /** The view that a {@linkplain Measure#name name} means. A column's own name is that of its first view. */
    public Measure measure(Symbol name) {
        return columns.stream()
                .map(Column::measure)
                .filter(measure -> measure.name().equals(name))
                .findFirst()
                .or(() -> columns.stream()
                        .filter(column -> column.secondName().equals(name))
                        .map(Column::second)
                        .findFirst())
                .orElseThrow(() -> new InvalidInputException("The table " + stored.name() + " has no column \"" + name
                        + "\". It has: " + String.join(", ", stored.columns()) + "."));
    }

    /** Whether a name is that of a field which none of the table's entities has. Others may, or these at another time. */
    public boolean lacksField(Symbol name) {
        return stored.cells().areEntities()
                && columns.stream()
                        .noneMatch(column -> column.measure().name().equals(name)
                                || column.secondName().equals(name));
    }

    /** The row of the body that stands next below each of some others, or next above. */
    private BitSet shifted(BitSet rows, boolean below) {
        BitSet shifted = new BitSet();
        rows.stream()
                .map(row -> below ? body.nextSetBit(row + 1) : body.previousSetBit(row - 1))
                .filter(row -> row >= 0)
                .forEach(shifted::set);
        return shifted;
    }

    /** The rows of the body from one up to another, exclusive. */
    private BitSet between(int from, int to) {
        BitSet rows = new BitSet();
        rows.set(Math.max(0, from), Math.max(Math.max(0, from), Math.min(to, body.length())));
        rows.and(body);
        return rows;
    }

    /** The rows of both. */
    public static BitSet both(BitSet some, BitSet others) {
        BitSet rows = (BitSet) some.clone();
        rows.and(others);
        return rows;
    }

    public static BitSet either(BitSet some, BitSet others) {
        BitSet rows = (BitSet) some.clone();
        rows.or(others);
        return rows;
    }

    public static BitSet without(BitSet some, BitSet others) {
        BitSet rows = (BitSet) some.clone();
        rows.andNot(others);
        return rows;
    }

    /**
     * Totals are told by their arithmetic: half of that row's numbers add up their columns. One column can do so by
     * chance, and then the row must also say "total", or be unlike those above it.
     */
    private boolean endsInTotals() {
        int last = stored.rows() - 1;
        if (last < 2) {
            return false;
        }
        BitSet above = body.get(0, last);
        List<Measure> filled = columns.stream()
                .map(Column::measure)
                .filter(measure -> measure.isPlain() && Math.abs(measure.amount(last)) > 0)
                .toList();
        long sums = filled.stream()
                .filter(measure -> Math.abs(measure.sum(above) - measure.amount(last)) < 0.02)
                .filter(measure ->
                        measure.amounts(above).filter(amount -> amount != 0).count() > 1)
                .count();
        boolean marked = columns.stream()
                .anyMatch(column ->
                        Spelling.keys(stored.cell(last, column.index())).contains("total")
                                || (last > 2 && isUnlike(column, last, above)));
        return sums > 0 && 2 * sums >= filled.size() && (marked || (sums > 1 && last > 2));
    }

    private static boolean isUnlike(Column column, int row, BitSet others) {
        return column.isBlank(row)
                ? others.stream().noneMatch(column::isBlank)
                : column.measure().isOutOfPlace(row);
    }

    /** Where a shift leads from some rows. */
    public BitSet shift(BitSet rows, Shift shift) {
        int first = rows.nextSetBit(0);
        int end = rows.length();
        return rows.isEmpty()
                ? rows
                : switch (shift) {
                    case FIRST -> between(first, first + 1);
                    case LAST -> between(end - 1, end);
                    case PREVIOUS -> shifted(rows, false);
                    case NEXT -> shifted(rows, true);
                    case ABOVE -> between(0, first);
                    case BELOW -> between(end, body.length());
                };
    }
}

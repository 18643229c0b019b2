package dev.engram.index.internal.facts;

import dev.engram.index.Fact;
import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.Tuple;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A table of a document or of entities, whole and in memory. Its rows and columns are counted from 0. Safe for many threads. */
public final class StoredTable {
    private final Map<Class<?>, Object> derived = new ConcurrentHashMap<>();
    private final TableName name;
    private final @Nullable String title;
    private final List<String> columns;
    private final Cells cells;

    /** Where a table has its contents. */
    public interface Cells {
        int rows();

        String cell(int row, int column);

        /** The subject of a row's facts. */
        Symbol symbol(int row);

        /** The facts that a cell rests on, which can be {@linkplain SpaceView#cite cited}. */
        List<StoredFact> facts(int row, int column);

        /** Whether the rows are entities. */
        default boolean areEntities() {
            return false;
        }

        /** Whether a column's cells may have several items, with {@link TableRow#GAP} between them. */
        default boolean isList(int column) {
            return false;
        }
    }

    private record Line(int number, long address, List<String> cells) {}

    private record Sheet(TableName name, Order order, List<String> columns, List<Line> lines) implements Cells {
        @Override
        public int rows() {
            return lines.size();
        }

        @Override
        public String cell(int row, int column) {
            return lines.get(row).cells().get(column);
        }

        @Override
        public Symbol symbol(int row) {
            return TableRow.symbol(name.toString(), lines.get(row).number());
        }

        @Override
        public List<StoredFact> facts(int row, int column) {
            Tuple tuple = new Tuple(symbol(row), Symbol.of(columns.get(column)), Symbol.of(cell(row, column)));
            return List.of(new StoredFact(
                    new Fact(tuple, false, 1), order, lines.get(row).address()));
        }
    }

    /** Takes a table's rows in order. It keeps one copy of a cell that is repeated. */
    public static final class Builder {
        private final Map<String, String> known = new HashMap<>();
        private final List<Line> lines = new ArrayList<>();
        private final TableName name;
        private final @Nullable String title;
        private final Order order;
        private final List<String> columns;

        public Builder(TableName name, @Nullable String title, Order order, List<String> columns) {
            this.name = name;
            this.title = title;
            this.order = order;
            this.columns = columns;
        }

        /** Returns false, and takes nothing, if the row is of another table. */
        public boolean add(TableRow row, long address) {
            boolean belongs = row.table() == name.number() && row.columns().equals(columns);
            if (belongs && row.number() > 0) {
                List<String> cells = row.cells().stream()
                        .map(cell -> known.computeIfAbsent(cell, same -> same))
                        .toList();
                lines.add(new Line(row.number(), address, cells));
            }
            return belongs;
        }

        public StoredTable build() {
            return new StoredTable(name, title, columns, new Sheet(name, order, columns, List.copyOf(lines)));
        }
    }

    public StoredTable(TableName name, @Nullable String title, List<String> columns, Cells cells) {
        this.name = name;
        this.title = title;
        this.columns = columns;
        this.cells = cells;
    }

    public TableName name() {
        return name;
    }

    /** Its document's. */
    public @Nullable String title() {
        return title;
    }

    public List<String> columns() {
        return columns;
    }

    public int rows() {
        return cells.rows();
    }

    public String cell(int row, int column) {
        return cells.cell(row, column);
    }

    public Cells cells() {
        return cells;
    }

    /** What a function makes of it, worked out once for each kind and kept for as long as the table is. */
    public <T> T derived(Class<T> kind, Function<StoredTable, T> derivation) {
        return kind.cast(derived.computeIfAbsent(kind, unused -> derivation.apply(this)));
    }
}

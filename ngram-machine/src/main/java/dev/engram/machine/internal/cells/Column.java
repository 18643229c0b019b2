package dev.engram.machine.internal.cells;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.StoredTable;
import dev.engram.index.internal.facts.TableRow;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A column's cells as text. Cells that are the same symbol are one <em>value</em>. Safe for many threads. */
public final class Column {
    /** The value of a cell that is empty, or only a dash. */
    static final int BLANK = -1;

    private static final int REMEMBERED = 32;
    private static final Pattern NOTHING = Pattern.compile("[\\p{Pd}−?]*");

    private final StoredTable table;
    private final int index;
    private final List<String> values = new ArrayList<>();
    private final int[] valueOfRow;
    private final Measure measure;
    private final Map<Symbol, BitSet> recent = new ConcurrentHashMap<>();
    private volatile @Nullable Measure second;
    private volatile @Nullable List<List<String>> keys;
    private volatile @Nullable List<Denotation> denotations;

    Column(StoredTable table, int index) {
        this.table = table;
        this.index = index;
        this.valueOfRow = new int[table.rows()];
        Map<Symbol, Integer> known = new HashMap<>();
        for (int row = 0; row < valueOfRow.length; row++) {
            String cell = table.cell(row, index);
            valueOfRow[row] = NOTHING.matcher(cell).matches()
                    ? BLANK
                    : known.computeIfAbsent(Symbol.of(cell), symbol -> values.size());
            if (valueOfRow[row] == values.size()) {
                values.add(cell);
            }
        }
        this.measure = Measure.first(this);
    }

    public int index() {
        return index;
    }

    public String name() {
        return table.columns().get(index);
    }

    /** Each as it is first written. */
    public List<String> values() {
        return values;
    }

    /** Whether its cells may have several items. */
    public boolean isList() {
        return table.cells().isList(index);
    }

    /** Records keep their types, so a key is no amount, nor is a list, nor the digits of a code such as "sev2". */
    boolean mayBeAmount(String cell) {
        return !table.cells().areEntities() || (index > 0 && !isList() && !Character.isLetter(cell.charAt(0)));
    }

    /** A cell's items: just itself, unless the column is of lists. */
    public List<String> items(String cell) {
        return isList() ? TableRow.split(cell) : List.of(cell);
    }

    /** Whether a text is a whole cell or item, as it is written. */
    public boolean has(String text) {
        return isList() ? values.stream().anyMatch(cell -> items(cell).contains(text)) : values.contains(text);
    }

    /** The rows that have a symbol as their cell, or as an item of it. The set must not be changed. */
    BitSet rowsOf(Symbol symbol) {
        if (recent.size() >= REMEMBERED) {
            recent.clear();
        }
        return recent.computeIfAbsent(
                symbol,
                wanted -> rowsWith(value -> items(values.get(value)).stream()
                        .anyMatch(item -> Symbol.of(item).equals(wanted))));
    }

    /** For each value, the {@linkplain Spelling#key keys} of its words. */
    public List<List<String>> keys() {
        List<List<String>> known = keys;
        if (known == null) {
            known = values.stream().map(Spelling::keys).toList();
            keys = known;
        }
        return known;
    }

    /** Each value as an answer. */
    public List<Denotation> denotations() {
        List<Denotation> known = denotations;
        if (known == null) {
            known = values.stream().map(Denotation::of).toList();
            denotations = known;
        }
        return known;
    }

    public int value(int row) {
        return valueOfRow[row];
    }

    public boolean isBlank(int row) {
        return valueOfRow[row] == BLANK;
    }

    /** Its cells as dates if most are, and else as the first number in each. */
    public Measure measure() {
        return measure;
    }

    /** Its cells as the years of those dates, or as the second number in each. */
    public Measure second() {
        Measure known = second;
        if (known == null) {
            known = Measure.second(this);
            second = known;
        }
        return known;
    }

    Symbol secondName() {
        return Symbol.of(name() + (measure.isDate() ? ":year" : ":2"));
    }

    /** The rows whose values pass a test. */
    public BitSet rowsWith(IntPredicate test) {
        BitSet passed = new BitSet();
        for (int value = 0; value < values.size(); value++) {
            passed.set(value, test.test(value));
        }
        BitSet rows = new BitSet();
        for (int row = 0; row < valueOfRow.length; row++) {
            if (valueOfRow[row] != BLANK && passed.get(valueOfRow[row])) {
                rows.set(row);
            }
        }
        return rows;
    }

    /** The rows that have a text's words, in any of their forms, one after another. */
    public BitSet containing(String text) {
        List<String> wanted = Spelling.keys(text);
        List<List<String>> all = keys();
        return rowsWith(value -> !wanted.isEmpty() && Collections.indexOfSubList(all.get(value), wanted) >= 0);
    }

    /** The rows that share a value with one of some others, without those. */
    public BitSet same(BitSet rows) {
        BitSet shared = new BitSet();
        rows.stream().filter(row -> !isBlank(row)).forEach(row -> shared.set(valueOfRow[row]));
        return Grid.without(rowsWith(shared::get), rows);
    }

    /** Those of some rows whose value is the most common among them, or the least. */
    public BitSet commonest(BitSet rows, boolean most) {
        return ofExtremeTotal(rows, row -> 1, most);
    }

    /** Those of some rows whose value has the largest total, or the smallest. A row that adds NaN is left out. */
    public BitSet ofExtremeTotal(BitSet rows, IntToDoubleFunction addend, boolean largest) {
        double[] totals = new double[values.size()];
        BitSet counted = new BitSet();
        rows.stream()
                .filter(row -> !isBlank(row) && !Double.isNaN(addend.applyAsDouble(row)))
                .forEach(row -> {
                    totals[valueOfRow[row]] += addend.applyAsDouble(row);
                    counted.set(row);
                });
        return Measure.extreme(counted, row -> totals[valueOfRow[row]], largest);
    }

    /** The different values of some rows, in order, up to a limit. */
    public List<String> distinct(BitSet rows, int limit) {
        List<String> texts = new ArrayList<>();
        BitSet seen = new BitSet();
        for (int row = rows.nextSetBit(0); row >= 0 && texts.size() < limit; row = rows.nextSetBit(row + 1)) {
            if (!isBlank(row) && !seen.get(valueOfRow[row])) {
                seen.set(valueOfRow[row]);
                texts.add(table.cell(row, index));
            }
        }
        return texts;
    }

    int rows() {
        return valueOfRow.length;
    }
}

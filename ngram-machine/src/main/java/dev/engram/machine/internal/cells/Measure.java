package dev.engram.machine.internal.cells;

import dev.engram.index.Symbol;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A view of a column as numbers or dates. A cell that has none has the amount NaN. Safe for many threads. */
public final class Measure {
    private final Column column;
    private final Symbol name;
    private final double[] amounts;

    /** By value, and empty unless the view is of dates. */
    private final List<@Nullable Day> days;

    private final double measured;
    private final double plain;

    private Measure(Column column, Symbol name, double[] amounts, List<@Nullable Day> days) {
        this.column = column;
        this.name = name;
        this.amounts = amounts;
        this.days = days;
        this.measured = share(column, value -> !Double.isNaN(amounts[value]));
        this.plain = days.isEmpty()
                ? share(
                        column,
                        value -> !Double.isNaN(amounts[value])
                                && Numbers.isWhole(column.values().get(value)))
                : 0;
    }

    static Measure first(Column column) {
        List<String> values = column.values();
        Symbol name = Symbol.of(column.name());
        if (!values.isEmpty()
                && values.stream()
                        .noneMatch(cell -> column.mayBeAmount(cell)
                                || (column.index() > 0 && !column.isList() && Day.whole(cell) != null))) {
            return new Measure(
                    column,
                    name,
                    values.stream().mapToDouble(cell -> Double.NaN).toArray(),
                    List.of());
        }
        int stride = 1 + values.size() / 200;
        long dated = IntStream.iterate(0, i -> i < values.size(), i -> i + stride)
                .filter(value -> Day.find(values.get(value)) != null)
                .count();
        if (dated == 0 || 2 * dated * stride < values.size()) {
            return new Measure(
                    column,
                    name,
                    values.stream().mapToDouble(text -> Numbers.find(text, 0)).toArray(),
                    List.of());
        }
        List<@Nullable Day> days = new ArrayList<>();
        double[] amounts = new double[values.size()];
        for (String value : values) {
            Day day = Day.orYear(value);
            amounts[days.size()] =
                    day == null || (day.month() == 0 && Day.isUndecided(value)) ? Double.NaN : day.amount();
            days.add(day);
        }
        return new Measure(column, name, amounts, days);
    }

    static Measure second(Column column) {
        Measure first = column.measure();
        double[] amounts = new double[first.amounts.length];
        for (int value = 0; value < amounts.length; value++) {
            Day day = first.isDate() ? first.days.get(value) : null;
            if (day != null && day.year() > 0) {
                amounts[value] = day.year();
            } else {
                amounts[value] =
                        first.isDate() || !column.mayBeAmount(column.values().get(value))
                                ? Double.NaN
                                : Numbers.find(column.values().get(value), 1);
            }
        }
        return new Measure(column, column.secondName(), amounts, List.of());
    }

    public Column column() {
        return column;
    }

    /** What programs call it. */
    public Symbol name() {
        return name;
    }

    public boolean isDate() {
        return !days.isEmpty();
    }

    public boolean isFirst() {
        return name.text().equals(column.name());
    }

    /** Whether half of the filled cells have an amount. */
    public boolean isUsable() {
        return measured >= 0.5;
    }

    /** Whether the cells are numbers and, with few exceptions, nothing else. */
    public boolean isPlain() {
        return plain >= 0.75;
    }

    /** A date that may have the day or the month first, if the column is of those. They have no amount. */
    public Optional<String> undecidedDate() {
        return isDate() && !isUsable()
                ? column.values().stream().filter(Day::isUndecided).findFirst()
                : Optional.empty();
    }

    /** Whether the view is of dates, and a text has one that may have the day or the month first. */
    public boolean cannotPlace(String text) {
        return isDate() && Day.isUndecided(text);
    }

    /** Whether a row has words where the others have numbers. */
    boolean isOutOfPlace(int row) {
        return isUsable() && Double.isNaN(amount(row));
    }

    public double amount(int row) {
        return column.isBlank(row) ? Double.NaN : amounts[column.value(row)];
    }

    /** Of those of some rows that have one. */
    public DoubleStream amounts(BitSet rows) {
        return rows.stream().mapToDouble(this::amount).filter(amount -> !Double.isNaN(amount));
    }

    /** NaN if no row has an amount. */
    public double sum(BitSet rows) {
        return amounts(rows).findAny().isPresent() ? amounts(rows).sum() : Double.NaN;
    }

    /** The rows whose cell is a text, or else its number or date. The empty text means the blank cells. */
    public BitSet equalTo(String text) {
        if (text.isEmpty()) {
            BitSet rows = column.rowsWith(value -> true);
            rows.flip(0, column.rows());
            return rows;
        }
        BitSet written = (BitSet) column.rowsOf(Symbol.of(text)).clone();
        boolean isAmount = Numbers.isWhole(text) || (isDate() && Day.whole(text) != null);
        return isAmount && isUsable() ? Grid.either(written, compared(text, comparison -> comparison == 0)) : written;
    }

    /** The rows whose amount compares with the number or date in a text as a test wants. */
    public BitSet compared(String text, IntPredicate admits) {
        if (!isDate()) {
            double bound = Numbers.find(text, 0);
            return column.rowsWith(value ->
                    !Double.isNaN(amounts[value] - bound) && admits.test((int) Math.signum(amounts[value] - bound)));
        }
        Day bound = cannotPlace(text) ? null : Day.orYear(text);
        return column.rowsWith(value -> {
            Day day = days.get(value);
            Integer comparison = day == null || bound == null ? null : day.compareWith(bound);
            return comparison != null && admits.test(comparison);
        });
    }

    /** Those of some rows that tie for the largest amount, or the smallest. */
    public BitSet extreme(BitSet rows, boolean largest) {
        return extreme(rows, this::amount, largest);
    }

    static BitSet extreme(BitSet rows, IntToDoubleFunction amounts, boolean largest) {
        BitSet kept = new BitSet();
        double best = Double.NEGATIVE_INFINITY;
        for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
            double amount = (largest ? 1 : -1) * amounts.applyAsDouble(row);
            if (amount > best) {
                kept.clear();
                best = amount;
            }
            if (amount == best) {
                kept.set(row);
            }
        }
        return kept;
    }

    private static double share(Column column, IntPredicate test) {
        return column.rowsWith(test).cardinality()
                / Math.max(1.0, column.rowsWith(value -> true).cardinality());
    }
}

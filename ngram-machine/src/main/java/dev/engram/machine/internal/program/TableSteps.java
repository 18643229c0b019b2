package dev.engram.machine.internal.program;

import dev.engram.index.InvalidInputException;
import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.FactSource;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.machine.internal.cells.Column;
import dev.engram.machine.internal.cells.Day;
import dev.engram.machine.internal.cells.Grid;
import dev.engram.machine.internal.cells.Measure;
import dev.engram.machine.internal.cells.Numbers;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the steps that start from a table's rows. They read a column where other steps cross a relation. */
final class TableSteps {
    private final FactSource facts;
    private final Order now;
    private final List<List<Value>> variables;

    TableSteps(FactSource facts, Order now, List<List<Value>> variables) {
        this.facts = facts;
        this.now = now;
        this.variables = variables;
    }

    static boolean isOnlyForRows(Step step) {
        return step instanceof Step.OnTable
                || (step instanceof Step.Filter filter && filter.condition().readsWords());
    }

    /** Null if the step does not start from rows. */
    @Nullable
    List<Value> run(Step step) {
        if (step instanceof Step.OnTable own) {
            return runOwn(own);
        } else if (step instanceof Step.Hop hop && held(hop.from()) instanceof RowSet rows) {
            if (rows.grid().lacksField(hop.link().relation())) {
                return List.of();
            }
            Column column = measure(rows, hop.link()).column();
            return rows.rows().stream()
                    .filter(row -> !column.isBlank(row))
                    .boxed()
                    .flatMap(row -> rows.itemsOf(row, column))
                    .toList();
        } else if (step instanceof Step.Filter filter
                && (filter.condition().readsWords() || held(filter.from()) instanceof RowSet)) {
            return filter(rows(filter.from(), step), filter);
        } else if (step instanceof Step.Extreme extreme && held(extreme.from()) instanceof RowSet rows) {
            Measure measure = ofOneUnit(rows, ordered(measure(rows, extreme.link())));
            return rows.keeping(measure.extreme(rows.rows(), extreme.largest()), measure.column());
        } else if (step instanceof Step.Count count && held(count.from()) instanceof RowSet rows) {
            return List.of(Value.ofCells(Symbol.of(Integer.toString(rows.size())), rows::evidence));
        } else if (step instanceof Step.Intersect both && held(both.from()) instanceof RowSet rows) {
            RowSet others = beside(rows, both.others(), step);
            return joined(Grid.both(rows.rows(), others.rows()), rows, others);
        } else if (step instanceof Step.Except except && held(except.from()) instanceof RowSet rows) {
            return rows.keeping(Grid.without(
                    rows.rows(), beside(rows, except.removed(), step).rows()));
        }
        return null;
    }

    private List<Value> runOwn(Step.OnTable step) {
        if (step instanceof Step.Table table) {
            Grid grid = Grid.of(facts.tablesNamed(table.name(), now).stream()
                    .findFirst()
                    .orElseThrow(() -> new InvalidInputException("There is no table \"" + table.name() + "\""
                            + (now.equals(Order.END) ? "." : " as of that time."))));
            return new RowSet(grid, grid.body(), row -> Stream.of());
        } else if (step instanceof Step.Go go) {
            RowSet rows = rows(go.from(), step);
            BitSet reached = rows.grid().shift(rows.rows(), go.shift());
            return go.shift().keeps() ? rows.keeping(reached) : moved(rows, reached);
        } else if (step instanceof Step.Same same) {
            RowSet rows = rows(same.from(), step);
            Column column = rows.grid().measure(same.column()).column();
            return moved(rows.keeping(rows.rows(), column), rows.grid().body())
                    .keeping(column.same(rows.rows()), column);
        } else if (step instanceof Step.Union union) {
            RowSet rows = rows(union.from(), step);
            RowSet others = beside(rows, union.others(), step);
            return joined(Grid.either(rows.rows(), others.rows()), rows, others);
        } else if (step instanceof Step.ExtremeSum extreme) {
            RowSet rows = rows(extreme.from(), step);
            Measure measure = ofOneUnit(rows, rows.grid().measure(extreme.column()));
            Column group = rows.grid().measure(extreme.group()).column();
            return rows.keeping(
                    group.ofExtremeTotal(rows.rows(), measure::amount, extreme.largest()), group, measure.column());
        } else if (step instanceof Step.Diff diff) {
            RowSet rows = rows(diff.from(), step);
            RowSet others = beside(rows, diff.other(), step);
            RowSet both = joined(Grid.either(rows.rows(), others.rows()), rows, others);
            return difference(rows, others, ofOneUnit(both, ordered(rows.grid().measure(diff.column()))));
        }
        Step.Summarize summarize = (Step.Summarize) step;
        RowSet rows = rows(summarize.from(), step);
        return summary(rows, rows.grid().measure(summarize.column()), summarize.summary());
    }

    private RowSet filter(RowSet rows, Step.Filter filter) {
        if (rows.isEmpty() && rows.grid().lacksField(filter.link().relation())) {
            return rows;
        }
        Measure measure = measure(rows, filter.link());
        Condition condition = filter.condition();
        List<Value> others = filter.others() instanceof Operand.Literal literal
                ? List.of(Value.of(literal.symbol()))
                : Executor.answers(held(filter.others()));
        if (others.size() > RowSet.MOST_CITED) {
            throw new InvalidInputException(filter + " compares with more than " + RowSet.MOST_CITED + " values.");
        }
        BitSet met = new BitSet();
        for (Value other : others) {
            String text = other.symbol().text();
            // Where the column is written so too, it can be looked for as it stands.
            if (measure.cannotPlace(text)
                    && measure.undecidedDate().isEmpty()
                    && filter.others() instanceof Operand.Literal
                    && measure.equalTo(text).isEmpty()) {
                throw new InvalidInputException(
                        "The date " + text
                                + " may have the day or the month first. Write it with the year first, or with the month's name.");
            }
            if (condition.compares()) {
                ofOneUnit(rows, measure);
                // A year alone can be compared with any date.
                met.or((Day.find(text) == null ? measure : ordered(measure)).compared(text, condition::admits));
            } else {
                met.or(condition.readsWords() ? measure.column().containing(text) : measure.equalTo(text));
            }
        }
        return rows.restingOn(others)
                .keeping(condition.negates() ? Grid.without(rows.rows(), met) : met, measure.column());
    }

    private static List<Value> summary(RowSet rows, Measure measure, Summary summary) {
        Column column = measure.column();
        if (summary == Summary.MODE || summary == Summary.RAREST) {
            RowSet kept = rows.keeping(column.commonest(rows.rows(), summary == Summary.MODE), column);
            return column.distinct(kept.rows(), Integer.MAX_VALUE).stream()
                    .map(text -> Value.ofCells(
                            Symbol.of(text),
                            () -> kept.keeping(column.measure().equalTo(text)).evidence()))
                    .toList();
        }
        ofOneUnit(rows, measure);
        if (summary == Summary.SUM || summary == Summary.AVERAGE) {
            RowSet added = rows.keeping(measured(rows, measure), column);
            double sum = measure.isDate() ? Double.NaN : measure.sum(added.rows());
            return number(summary == Summary.SUM ? sum : sum / added.size(), added::evidence);
        }
        RowSet extreme = rows.keeping(ordered(measure).extreme(rows.rows(), summary == Summary.MAX), column);
        int row = extreme.rows().nextSetBit(0);
        if (row < 0) {
            return List.of();
        }
        boolean asWritten = measure.isDate()
                || (measure.isFirst() && column.values().get(column.value(row)).contains(":"));
        return asWritten ? List.of(rows.valueOf(row, column)) : number(measure.amount(row), extreme::evidence);
    }

    /** Between the first row of each that has an amount. Dates differ by days. */
    private static List<Value> difference(RowSet rows, RowSet others, Measure measure) {
        int row = measured(rows, measure).nextSetBit(0);
        int other = measured(others, measure).nextSetBit(0);
        return row < 0 || other < 0
                ? List.of()
                : number(
                        measure.amount(row) - measure.amount(other),
                        () -> Stream.of(rows.valueOf(row, measure.column()), others.valueOf(other, measure.column()))
                                .flatMap(value -> value.grounds().stream())
                                .flatMap(ground -> Stream.ofNullable(ground.fact()))
                                .toList());
    }

    private static BitSet measured(RowSet rows, Measure measure) {
        BitSet measured = new BitSet();
        rows.rows().stream().filter(row -> !Double.isNaN(measure.amount(row))).forEach(measured::set);
        return measured;
    }

    private static List<Value> number(double amount, Supplier<List<StoredFact>> cells) {
        return Double.isFinite(amount) ? List.of(Value.ofCells(Symbol.of(Numbers.show(amount)), cells)) : List.of();
    }

    private static RowSet moved(RowSet from, BitSet reached) {
        return new RowSet(from.grid(), reached, row -> Stream.of()).restingOn(from);
    }

    private static RowSet joined(BitSet rows, RowSet some, RowSet others) {
        return new RowSet(
                some.grid(),
                rows,
                row -> Stream.of(some, others)
                        .filter(set -> set.rows().get(row))
                        .flatMap(set -> set.reasons(row)));
    }

    private static Measure measure(RowSet rows, Link link) {
        if (link.direction() == Direction.BACKWARD) {
            throw new InvalidInputException("A step from a table's rows reads a column, and has no form with -back.");
        }
        return rows.grid().measure(link.relation());
    }

    /** The same view, unless its dates cannot be put in order. */
    private static Measure ordered(Measure measure) {
        measure.undecidedDate().ifPresent(date -> {
            throw new InvalidInputException("The dates of the column \"" + measure.name() + "\", such as " + date
                    + ", may have the day or the month first. Ingest the table again with --dates dmy or --dates mdy.");
        });
        return measure;
    }

    /** The same view, unless some rows have it in different currencies or units. */
    private static Measure ofOneUnit(RowSet rows, Measure measure) {
        Set<String> units = rows.grid().units(measure.column()).among(rows.rows());
        if (units.size() > 1) {
            throw new InvalidInputException("The column \"" + measure.name() + "\" has amounts in "
                    + String.join(" and ", units) + ", which are not converted. Ask about the rows of one of them.");
        }
        return measure;
    }

    private List<Value> held(Operand operand) {
        return operand instanceof Operand.Variable variable ? variables.get(variable.step()) : List.of();
    }

    private RowSet rows(Operand operand, Step step) {
        if (held(operand) instanceof RowSet rows) {
            return rows;
        }
        throw new InvalidInputException(
                "In " + step + ", " + operand + " must hold rows, as (table \"name\") gives them.");
    }

    private RowSet beside(RowSet rows, Operand operand, Step step) {
        RowSet others = rows(operand, step);
        if (!others.grid().stored().name().equals(rows.grid().stored().name())) {
            throw new InvalidInputException(step + " needs rows of one table.");
        }
        return others;
    }
}

package dev.engram.machine.internal.plan.tables;

import static java.util.Objects.requireNonNull;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.Link;
import dev.engram.machine.internal.cells.Column;
import dev.engram.machine.internal.cells.Grid;
import dev.engram.machine.internal.cells.Measure;
import dev.engram.machine.internal.cells.Numbers;
import dev.engram.machine.internal.program.Condition;
import dev.engram.machine.internal.program.Operand;
import dev.engram.machine.internal.program.Reach;
import dev.engram.machine.internal.program.Step;
import dev.engram.machine.internal.program.Summary;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A verb with its arguments: what the policy chooses at a time. It is one step of a program, or a few that go together. */
public final class Move {
    /** Its place in its menu. */
    public final int number;

    public final Verb verb;
    public final List<Anchor> anchors;

    /** The question's words that its anchors use up. */
    final long words;

    /** The column to group by, for a verb that does. */
    final @Nullable Column group;

    private final @Nullable Measure measure;

    /** What a filter lets through. */
    private final BitSet passed;

    Move(
            int number,
            Verb verb,
            @Nullable Measure measure,
            List<Anchor> anchors,
            BitSet passed,
            @Nullable Column group) {
        this.number = number;
        this.verb = verb;
        this.measure = measure;
        this.anchors = anchors;
        this.words = anchors.stream().mapToLong(Anchor::words).sum();
        this.passed = passed;
        this.group = group;
    }

    /** -1 if it has none. */
    public int column() {
        return measure == null ? -1 : measure.column().index();
    }

    public Measure measure() {
        return requireNonNull(measure);
    }

    BitSet passed() {
        return passed;
    }

    boolean isGuess() {
        return verb == Verb.BLANK
                || verb == Verb.FILLED
                || (!anchors.isEmpty() && anchors.get(0).kind() == Anchor.Kind.GUESS);
    }

    /** The rows that it leads to from some others. */
    BitSet apply(BitSet rows, Grid grid) {
        return switch (verb) {
            case LARGEST, SMALLEST -> measure().extreme(rows, verb == Verb.LARGEST);
            case LARGEST_SUM, SMALLEST_SUM ->
                requireNonNull(group).ofExtremeTotal(rows, measure()::amount, verb == Verb.LARGEST_SUM);
            case FIRST, LAST, NEXT, PREVIOUS, ALL_BELOW, ALL_ABOVE -> grid.shift(rows, verb.shift());
            case SAME -> Grid.both(measure().column().same(rows), grid.body());
            case MORE, LESS ->
                measure().column().distinct(rows, 1).stream()
                        .map(cell -> Grid.both(measure().compared(cell, verb.comparison()::admits), grid.body()))
                        .findFirst()
                        .orElseGet(BitSet::new);
            default -> verb.kind == Verb.Kind.END ? rows : Grid.both(rows, passed);
        };
    }

    public boolean givesCells() {
        return verb == Verb.HOP || verb == Verb.MODE || verb == Verb.RAREST;
    }

    /** What an ending gives for some rows, up to a limit. */
    List<String> answers(BitSet rows, int limit) {
        if (givesCells()) {
            Column column = measure().column();
            return column.distinct(verb == Verb.HOP ? rows : column.commonest(rows, verb == Verb.MODE), limit);
        }
        double amount = amount(rows);
        return Double.isFinite(amount) ? List.of(Numbers.show(amount)) : List.of();
    }

    /** What an ending gives that gives no cells. NaN if there is nothing to work on. */
    public double amount(BitSet rows) {
        if (verb == Verb.COUNT) {
            return rows.cardinality();
        }
        if (verb == Verb.DISTINCT) {
            return measure().column().distinct(rows, Integer.MAX_VALUE).size();
        }
        DoubleSummaryStatistics amounts = new DoubleSummaryStatistics();
        for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
            double amount = measure().amount(row);
            if (!Double.isNaN(amount)) {
                amounts.accept(amount);
            }
        }
        return amounts.getCount() == 0
                ? Double.NaN
                : switch (verb) {
                    case MAX -> amounts.getMax();
                    case MIN -> amounts.getMin();
                    case SUM -> amounts.getSum();
                    case AVERAGE -> amounts.getAverage();
                    default -> amounts.getMax() - amounts.getMin();
                };
    }

    /** Adds its steps to those of a program, whose first gives the table and whose last gives the rows at hand. */
    void write(List<Step> steps) {
        Operand from = last(steps);
        Step step = switch (verb) {
            case IS, IS_NOT -> filter(from, anchors.get(0), verb == Verb.IS);
            case EITHER ->
                new Step.Union(
                        add(filter(from, anchors.get(0), true), steps), add(filter(from, anchors.get(1), true), steps));
            case ABOVE, BELOW, AT_LEAST, AT_MOST ->
                new Step.Filter(
                        verb.comparison(), from, link(), literal(anchors.get(0).literal()));
            case BLANK, FILLED ->
                new Step.Filter(verb == Verb.BLANK ? Condition.IS : Condition.IS_NOT, from, link(), literal(""));
            case LARGEST, SMALLEST -> new Step.Extreme(verb == Verb.LARGEST, from, link());
            case LARGEST_SUM, SMALLEST_SUM ->
                new Step.ExtremeSum(
                        verb == Verb.LARGEST_SUM,
                        from,
                        measure().name(),
                        Symbol.of(requireNonNull(group).name()));
            case FIRST, LAST, NEXT, PREVIOUS, ALL_BELOW, ALL_ABOVE -> new Step.Go(verb.shift(), from);
            case SAME -> new Step.Same(from, measure().name());
            case MORE, LESS ->
                new Step.Filter(verb.comparison(), new Operand.Variable(0), link(), add(hop(from), steps));
            case HOP -> hop(from);
            case COUNT -> new Step.Count(from);
            case DISTINCT -> new Step.Count(add(hop(from), steps));
            case MODE, RAREST, MAX, MIN, SUM, AVERAGE ->
                new Step.Summarize(Summary.valueOf(verb.name()), from, measure().name());
            case DIFF ->
                new Step.Diff(
                        add(new Step.Extreme(true, from, link()), steps),
                        add(new Step.Extreme(false, from, link()), steps),
                        measure().name());
        };
        steps.add(step);
    }

    private Step filter(Operand from, Anchor anchor, boolean wanted) {
        Condition equal = wanted ? Condition.IS : Condition.IS_NOT;
        Condition within = wanted ? Condition.WITH : Condition.WITHOUT;
        return new Step.Filter(anchor.contains() ? within : equal, from, link(), literal(anchor.literal()));
    }

    private Step hop(Operand from) {
        return new Step.Hop(Reach.ALL, from, link());
    }

    private Link link() {
        return new Link(measure().name(), Direction.FORWARD);
    }

    private static Operand literal(String text) {
        return new Operand.Literal(Symbol.of(text));
    }

    private static Operand add(Step step, List<Step> steps) {
        steps.add(step);
        return last(steps);
    }

    private static Operand last(List<Step> steps) {
        return new Operand.Variable(steps.size() - 1);
    }
}

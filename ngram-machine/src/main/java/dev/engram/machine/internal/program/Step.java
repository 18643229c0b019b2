package dev.engram.machine.internal.program;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.Link;
import dev.engram.machine.internal.cells.Shift;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** One step of a program. */
public sealed interface Step {
    /** What it reads, in the order in which they are written. */
    List<Operand> operands();

    /** The same step, with each of its operands replaced. */
    default Step with(UnaryOperator<Operand> replacement) {
        return this;
    }

    /** Follows a link from each value. It never walks back along the tuple by which that value was reached. */
    record Hop(Reach reach, Operand from, Link link) implements Step {
        @Override
        public List<Operand> operands() {
            return List.of(from);
        }

        @Override
        public Step with(UnaryOperator<Operand> replacement) {
            return new Hop(reach, replacement.apply(from), link);
        }

        @Override
        public String toString() {
            return Syntax.step(reach.function(), from, link);
        }
    }

    /** Keeps the values that lead, along a link, to symbols that meet a condition against some other values. */
    record Filter(Condition condition, Operand from, Link link, Operand others) implements Step {
        @Override
        public List<Operand> operands() {
            return List.of(from, others);
        }

        @Override
        public Step with(UnaryOperator<Operand> replacement) {
            return new Filter(condition, replacement.apply(from), link, replacement.apply(others));
        }

        @Override
        public String toString() {
            return Syntax.step(condition.function(), from, link, others);
        }
    }

    /** Keeps the values that lead, along a link, to the largest or to the smallest number or date. */
    record Extreme(boolean largest, Operand from, Link link) implements Step {
        @Override
        public List<Operand> operands() {
            return List.of(from);
        }

        @Override
        public Step with(UnaryOperator<Operand> replacement) {
            return new Extreme(largest, replacement.apply(from), link);
        }

        @Override
        public String toString() {
            return Syntax.step(largest ? Syntax.LARGEST : Syntax.SMALLEST, from, link);
        }
    }

    /** Keeps the values whose symbols are among the others too. */
    record Intersect(Operand from, Operand others) implements Step {
        @Override
        public List<Operand> operands() {
            return List.of(from, others);
        }

        @Override
        public Step with(UnaryOperator<Operand> replacement) {
            return new Intersect(replacement.apply(from), replacement.apply(others));
        }

        @Override
        public String toString() {
            return Syntax.step(Syntax.INTERSECT, from, others);
        }
    }

    /** Keeps the values whose symbols are not among the removed ones. */
    record Except(Operand from, Operand removed) implements Step {
        @Override
        public List<Operand> operands() {
            return List.of(from, removed);
        }

        @Override
        public Step with(UnaryOperator<Operand> replacement) {
            return new Except(replacement.apply(from), replacement.apply(removed));
        }

        @Override
        public String toString() {
            return Syntax.step(Syntax.EXCEPT, from, removed);
        }
    }

    /** Gives the number of distinct symbols. */
    record Count(Operand from) implements Step {
        @Override
        public List<Operand> operands() {
            return List.of(from);
        }

        @Override
        public String toString() {
            return Syntax.step(Syntax.COUNT, from);
        }
    }

    /** Finds the facts that answer a question, by the words in and around them. */
    record Match(StepQuestion question) implements Step {
        @Override
        public List<Operand> operands() {
            return question.operands();
        }

        @Override
        public String toString() {
            return Syntax.step(Syntax.MATCH, question);
        }
    }

    /** Reads the sentences behind an earlier step's values for a question's answer. */
    record Read(Operand.Variable from, StepQuestion question) implements Step {
        @Override
        public List<Operand> operands() {
            return Stream.concat(Stream.of(from), question.operands().stream()).toList();
        }

        @Override
        public String toString() {
            return Syntax.step(Syntax.READ, from, question);
        }
    }

    /** Reads many sentences, for all answers of a question that asks for a list. */
    record Collect(StepQuestion question) implements Step {
        @Override
        public List<Operand> operands() {
            return question.operands();
        }

        @Override
        public String toString() {
            return Syntax.step(Syntax.COLLECT, question);
        }
    }

    /** Crosses the facts that mean a link and still hold, from each value under all of its names. */
    record Follow(Operand from, Link link) implements Step {
        @Override
        public List<Operand> operands() {
            return List.of(from);
        }

        @Override
        public String toString() {
            return Syntax.step(Syntax.FOLLOW, from, link);
        }
    }

    /** Reads pairs of passages that share a name, for the answer to a question that needs both. */
    record Bridge(StepQuestion question) implements Step {
        @Override
        public List<Operand> operands() {
            return question.operands();
        }

        @Override
        public String toString() {
            return Syntax.step(Syntax.BRIDGE, question);
        }
    }

    /** Weighs the answers of two steps against each other. */
    record Compare(Comparison comparison, List<Operand> operands) implements Step {
        @Override
        public String toString() {
            return Syntax.step(comparison.function(), operands.toArray());
        }
    }

    /** Decides a yes-or-no question by what sentences state. */
    record Check(StepQuestion question) implements Step {
        @Override
        public List<Operand> operands() {
            return question.operands();
        }

        @Override
        public String toString() {
            return Syntax.step(Syntax.CHECK, question);
        }
    }

    /** Gives the {@link Truth} of whether some values have one of the others' symbols. */
    record Is(Operand from, Operand others) implements Step {
        @Override
        public List<Operand> operands() {
            return List.of(from, others);
        }

        @Override
        public Step with(UnaryOperator<Operand> replacement) {
            return new Is(replacement.apply(from), replacement.apply(others));
        }

        @Override
        public String toString() {
            return Syntax.step(Syntax.IS, from, others);
        }
    }

    /** Gives the {@link Truth} of whether repeated hops along a link lead from some values to one of the others. */
    record Reaches(Operand from, Link link, Operand others) implements Step {
        @Override
        public List<Operand> operands() {
            return List.of(from, others);
        }

        @Override
        public Step with(UnaryOperator<Operand> replacement) {
            return new Reaches(replacement.apply(from), link, replacement.apply(others));
        }

        @Override
        public String toString() {
            return Syntax.step(Syntax.REACHES, from, link, others);
        }
    }

    /** Gives the links of a shortest way, in order. It may cross its relations in either direction. */
    record Route(Operand from, Operand to, List<Symbol> relations) implements Step {
        @Override
        public List<Operand> operands() {
            return List.of(from, to);
        }

        /** What a leg along a link is called. */
        public static Symbol leg(Link link) {
            return link.direction() == Direction.FORWARD
                    ? link.relation()
                    : Symbol.of(link.relation().text() + Syntax.BACK);
        }

        @Override
        public Step with(UnaryOperator<Operand> replacement) {
            return new Route(replacement.apply(from), replacement.apply(to), relations);
        }

        @Override
        public String toString() {
            return Syntax.step(
                    Syntax.ROUTE,
                    Stream.concat(Stream.of(from, to), relations.stream()).toArray());
        }
    }

    /** Gives what an earlier step gave just before, or just after, the last time that it gave a landmark. */
    record Beside(boolean before, Operand.Variable of, Operand landmark) implements Step {
        @Override
        public List<Operand> operands() {
            return List.of(of, landmark);
        }

        @Override
        public Step with(UnaryOperator<Operand> replacement) {
            return new Beside(before, of, replacement.apply(landmark));
        }

        @Override
        public String toString() {
            return Syntax.step(before ? Syntax.BEFORE : Syntax.AFTER, of, landmark);
        }
    }

    /** Gives the time from which an earlier step last gave a landmark. */
    record When(Operand.Variable of, Operand landmark) implements Step {
        @Override
        public List<Operand> operands() {
            return List.of(of, landmark);
        }

        @Override
        public Step with(UnaryOperator<Operand> replacement) {
            return new When(of, replacement.apply(landmark));
        }

        @Override
        public String toString() {
            return Syntax.step(Syntax.WHEN, of, landmark);
        }
    }

    /** Gives what an earlier step gave at a time. */
    record AsOf(Operand.Variable of, Instant time) implements Step {
        @Override
        public List<Operand> operands() {
            return List.of(of);
        }

        @Override
        public String toString() {
            return Syntax.step(Syntax.AS_OF, of, Syntax.quote(time.toString()));
        }
    }

    /** Takes relations as stages in order, and gives the object of the stage before the one that has a landmark. */
    record Preceding(Operand from, Operand landmark, List<Symbol> stages) implements Step {
        @Override
        public List<Operand> operands() {
            return List.of(from, landmark);
        }

        @Override
        public Step with(UnaryOperator<Operand> replacement) {
            return new Preceding(replacement.apply(from), replacement.apply(landmark), stages);
        }

        @Override
        public String toString() {
            return Syntax.step(
                    Syntax.PRECEDING,
                    Stream.concat(Stream.of(from, landmark), stages.stream()).toArray());
        }
    }

    /** Puts values into other words. A symbol that has none stays, and those of the empty symbol stand for no value. */
    record Say(Operand from, Map<Symbol, Symbol> words) implements Step {
        public static final Symbol NOTHING = Symbol.of("");

        @Override
        public List<Operand> operands() {
            return List.of(from);
        }

        @Override
        public String toString() {
            Stream<Operand> pairs = words.entrySet().stream()
                    .flatMap(pair -> Stream.of(pair.getKey(), pair.getValue()))
                    .map(Operand.Literal::new);
            return Syntax.step(Syntax.SAY, Stream.concat(Stream.of(from), pairs).toArray());
        }
    }

    /** A step that only tables have. */
    sealed interface OnTable extends Step {}

    /** Gives a table's rows. */
    record Table(String name) implements OnTable {
        @Override
        public List<Operand> operands() {
            return List.of();
        }

        @Override
        public String toString() {
            return Syntax.step(Syntax.TABLE, Syntax.quote(name));
        }
    }

    /** Goes to other rows by where they stand. */
    record Go(Shift shift, Operand from) implements OnTable {
        @Override
        public List<Operand> operands() {
            return List.of(from);
        }

        @Override
        public String toString() {
            return Syntax.step(shift.function(), from);
        }
    }

    /** Gives the other rows that have the same value in a column. */
    record Same(Operand from, Symbol column) implements OnTable {
        @Override
        public List<Operand> operands() {
            return List.of(from);
        }

        @Override
        public String toString() {
            return Syntax.step(Syntax.SAME, from, column);
        }
    }

    /** Gives the rows of both. */
    record Union(Operand from, Operand others) implements OnTable {
        @Override
        public List<Operand> operands() {
            return List.of(from, others);
        }

        @Override
        public String toString() {
            return Syntax.step(Syntax.UNION, from, others);
        }
    }

    /** Groups the rows by one column, and keeps the group whose other column adds up to the most, or the least. */
    record ExtremeSum(boolean largest, Operand from, Symbol column, Symbol group) implements OnTable {
        @Override
        public List<Operand> operands() {
            return List.of(from);
        }

        @Override
        public String toString() {
            return Syntax.step(largest ? Syntax.LARGEST_SUM : Syntax.SMALLEST_SUM, from, column, group);
        }
    }

    /** Sums up a column of some rows. */
    record Summarize(Summary summary, Operand from, Symbol column) implements OnTable {
        @Override
        public List<Operand> operands() {
            return List.of(from);
        }

        @Override
        public String toString() {
            return Syntax.step(summary.function(), from, column);
        }
    }

    /** Subtracts one row's number or date from another's. */
    record Diff(Operand from, Operand other, Symbol column) implements OnTable {
        @Override
        public List<Operand> operands() {
            return List.of(from, other);
        }

        @Override
        public String toString() {
            return Syntax.step(Syntax.DIFF, from, other, column);
        }
    }
}

package dev.engram.machine.program;

import dev.engram.index.Link;
import dev.engram.index.Symbol;
import java.util.function.UnaryOperator;

/** One step of a program. */
public sealed interface Step {
    /** The same step, with each of its operands replaced. */
    default Step with(UnaryOperator<Operand> replacement) {
        return this;
    }

    /** Follows a link from each value. It never walks back along the tuple by which that value was reached. */
    record Hop(Reach reach, Operand from, Link link) implements Step {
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
        public String toString() {
            return Syntax.step(Syntax.COUNT, from);
        }
    }

    /** Finds the facts that answer a question, by the words in and around them. */
    record Match(Inquest question) implements Step {
        @Override
        public String toString() {
            return Syntax.step(Syntax.MATCH, question);
        }
    }

    /** Reads the sentences behind an earlier step's values for a question's answer. */
    record Read(Operand.Variable from, Inquest question) implements Step {
        @Override
        public String toString() {
            return Syntax.step(Syntax.READ, from, question);
        }
    }

    /** Reads many sentences, for all answers of a question that asks for a list. */
    record Collect(Inquest question) implements Step {
        @Override
        public String toString() {
            return Syntax.step(Syntax.COLLECT, question);
        }
    }

    /** A step that only tables have. */
    sealed interface OnTable extends Step {}

    /** Gives a table's rows. */
    record Table(String name) implements OnTable {
        @Override
        public String toString() {
            return Syntax.step(Syntax.TABLE, Syntax.quote(name));
        }
    }

    /** Goes to other rows by where they stand. */
    record Go(Shift shift, Operand from) implements OnTable {
        @Override
        public String toString() {
            return Syntax.step(shift.function(), from);
        }
    }

    /** Gives the other rows that have the same value in a column. */
    record Same(Operand from, Symbol column) implements OnTable {
        @Override
        public String toString() {
            return Syntax.step(Syntax.SAME, from, column);
        }
    }

    /** Gives the rows of both. */
    record Union(Operand from, Operand others) implements OnTable {
        @Override
        public String toString() {
            return Syntax.step(Syntax.UNION, from, others);
        }
    }

    /** Groups the rows by one column, and keeps the group whose other column adds up to the most, or the least. */
    record ExtremeSum(boolean largest, Operand from, Symbol column, Symbol group) implements OnTable {
        @Override
        public String toString() {
            return Syntax.step(largest ? Syntax.LARGEST_SUM : Syntax.SMALLEST_SUM, from, column, group);
        }
    }

    /** Sums up a column of some rows. */
    record Summarize(Summary summary, Operand from, Symbol column) implements OnTable {
        @Override
        public String toString() {
            return Syntax.step(summary.function(), from, column);
        }
    }

    /** Subtracts one row's number or date from another's. */
    record Diff(Operand from, Operand other, Symbol column) implements OnTable {
        @Override
        public String toString() {
            return Syntax.step(Syntax.DIFF, from, other, column);
        }
    }
}

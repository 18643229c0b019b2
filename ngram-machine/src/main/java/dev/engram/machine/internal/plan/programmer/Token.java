package dev.engram.machine.internal.plan.programmer;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Link;
import org.jspecify.annotations.Nullable;

/**
 * What the programmer writes at a time. A <em>slot</em> numbers its memory: the names, and then the steps' results. So
 * the tokens of a program fit every question of the same wording.
 */
public sealed interface Token {
    /** The token without what only describes it. */
    default Token bare() {
        return this;
    }

    /** Starts a step: its operation and its first operand. */
    record Call(Operation operation, int slot) implements Token {}

    /**
     * The link that a step crosses.
     *
     * @param example a symbol that it leads to, for a programmer that knows no relation beforehand
     */
    record Cross(Link link, @Nullable Symbol example) implements Token {
        public Cross(Link link) {
            this(link, null);
        }

        @Override
        public Token bare() {
            return new Cross(link);
        }
    }

    /** A step's second operand. */
    record Other(int slot) implements Token {}

    record Stop() implements Token {}
}

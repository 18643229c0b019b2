package dev.engram.machine.internal.program;

import dev.engram.index.Symbol;

/** What a step works on: a symbol, or the values of an earlier step. */
public sealed interface Operand {
    /** A symbol, written in double quotes. */
    record Literal(Symbol symbol) implements Operand {
        @Override
        public String toString() {
            return Syntax.quote(symbol.text());
        }
    }

    /** The values of the step of this number, counted from 0. */
    record Variable(int step) implements Operand {
        @Override
        public String toString() {
            return "v" + step;
        }
    }
}

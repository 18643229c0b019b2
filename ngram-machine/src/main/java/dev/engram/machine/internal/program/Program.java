package dev.engram.machine.internal.program;

import dev.engram.index.InvalidInputException;
import dev.engram.index.Symbol;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Steps to run in order. {@link #toString()} writes what {@link #parse} reads. */
public record Program(List<Step> steps) {
    static final int MAX_STEPS = 32;
    static final int MAX_CHARACTERS = 32_768;

    public Program {
        steps = List.copyOf(steps);
        if (steps.isEmpty() || steps.size() > MAX_STEPS) {
            throw new InvalidInputException(
                    "A program has from 1 to " + MAX_STEPS + " steps, but this one has " + steps.size() + ".");
        }
    }

    /** Reads a program. If the text is none, an {@link InvalidInputException} names the place and the cause. */
    public static Program parse(String text) {
        if (text.length() > MAX_CHARACTERS) {
            throw new InvalidInputException("A program has at most " + MAX_CHARACTERS + " characters.");
        }
        return new Program(new Parser(text).steps());
    }

    /** The same steps, with each quoted symbol replaced. */
    public Program withSymbols(UnaryOperator<Symbol> replacement) {
        UnaryOperator<Operand> replace = operand -> operand instanceof Operand.Literal literal
                ? new Operand.Literal(replacement.apply(literal.symbol()))
                : operand;
        return new Program(steps.stream().map(step -> step.with(replace)).toList());
    }

    @Override
    public String toString() {
        return steps.stream().map(Step::toString).collect(Collectors.joining(" "));
    }
}

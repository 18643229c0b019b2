package dev.engram.machine.internal.plan.programmer;

import dev.engram.index.Symbol;
import dev.engram.machine.internal.program.Step;
import dev.engram.machine.internal.program.Value;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The start of a program, with the values of its whole steps.
 *
 * @param pending the tokens of the step that is being written
 * @param unused the slots that no step has read yet
 */
public record PartialProgram(
        List<Token> tokens, List<Token> pending, List<Step> steps, List<List<Value>> results, Set<Integer> unused) {
    public boolean isFinished() {
        return !tokens.isEmpty() && tokens.get(tokens.size() - 1) instanceof Token.Stop;
    }

    /** Of its last whole step, or none. */
    public List<Value> values() {
        return results.isEmpty() ? List.of() : results.get(results.size() - 1);
    }

    public Set<Symbol> symbols() {
        return values().stream()
                .filter(value -> !value.isPast())
                .map(Value::symbol)
                .collect(Collectors.toSet());
    }

    public int hops() {
        return (int) steps.stream().filter(Step.Hop.class::isInstance).count();
    }
}

package dev.engram.machine;

import static java.util.Objects.requireNonNull;

import dev.engram.machine.internal.program.Executor;
import dev.engram.machine.internal.program.Step;
import dev.engram.machine.internal.program.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * One step of a program, and what it gave.
 *
 * @param step as the program writes it, such as {@code (latest v0 went)}
 * @param count how many different values it gave
 * @param values the first ten of them; a sentence that was only chosen for reading stands as itself
 */
public record StepValues(String step, int count, List<String> values) {
    private static final int SHOWN = 10;

    static StepValues of(Step step, List<Value> reached) {
        if (Executor.holdsRows(reached)) {
            return new StepValues(
                    step.toString(),
                    reached.size(),
                    reached.stream()
                            .limit(SHOWN)
                            .map(row -> row.symbol().text())
                            .toList());
        }
        Set<String> seen = new HashSet<>();
        List<String> shown = new ArrayList<>();
        for (Value value : reached) {
            String text = value.isLead()
                    ? requireNonNull(value.finding()).excerpt().sentence()
                    : value.symbol().text();
            if (seen.add(value.isLead() ? text : value.symbol().key()) && shown.size() < SHOWN) {
                shown.add(text);
            }
        }
        return new StepValues(step.toString(), seen.size(), shown);
    }
}

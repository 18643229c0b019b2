package dev.engram.machine.internal.program;

import java.util.List;

/**
 * A program that has been run.
 *
 * @param variables each step's values
 * @param cut whether a budget ran out, so that values may be missing
 */
public record Run(Program program, List<List<Value>> variables, boolean cut) {
    public List<Value> answers() {
        return Executor.answers(variables.get(variables.size() - 1));
    }
}

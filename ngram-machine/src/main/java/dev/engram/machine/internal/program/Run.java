package dev.engram.machine.internal.program;

import java.util.List;

/**
 * A program that has been run.
 *
 * @param variables each step's values
 */
public record Run(Program program, List<List<Value>> variables) {
    /** Whether a budget ran out, so that answers may be missing. */
    public boolean cut() {
        return variables.get(variables.size() - 1) instanceof CutList;
    }

    public List<Value> answers() {
        return Executor.answers(variables.get(variables.size() - 1));
    }
}

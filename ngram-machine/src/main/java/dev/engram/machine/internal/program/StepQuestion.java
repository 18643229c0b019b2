package dev.engram.machine.internal.program;

import dev.engram.index.Symbol;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The question of a step that reads prose. With a blank, it is asked once for each value of that variable.
 *
 * @param before the text up to the blank, or all of it
 */
public record StepQuestion(String before, Operand.@Nullable Variable blank, String after) {
    public static StepQuestion of(String question) {
        return new StepQuestion(question, null, "");
    }

    List<Operand> operands() {
        return blank == null ? List.of() : List.of(blank);
    }

    String about(Symbol symbol) {
        return before + symbol.text() + after;
    }

    @Override
    public String toString() {
        return Syntax.quote(before) + (blank == null ? "" : " " + blank + " " + Syntax.quote(after));
    }
}

package dev.engram.training.verifier;

import dev.engram.machine.internal.read.Bearing;
import org.jspecify.annotations.Nullable;
import java.util.Set;
import dev.engram.machine.internal.read.Statement;
/**
 * A text, a question about it, and what the verifier should make of them.
 *
 * @param text as {@link Premise} gives it
 * @param answer null for a question of yes or no
 * @param bearings any of these is right
 */
public record Lesson(String text, String question, @Nullable String answer, Set<Bearing> bearings) {
    public String statement() {
        return answer == null ? Statement.of(question) : Statement.of(question, answer);
    }
}

package dev.engram.training.internal.english.verifier;

import dev.engram.machine.internal.read.Statement;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A text, a question about it, and what the verifier should make of them.
 *
 * @param text as {@link Premise} gives it
 * @param answer null for a question of yes or no
 * @param bearings any of these is right
 */
public record Lesson(String text, String question, @Nullable String answer, Set<Bearing> bearings) {
    String statement() {
        return answer == null ? Statement.of(question) : Statement.of(question, answer);
    }
}

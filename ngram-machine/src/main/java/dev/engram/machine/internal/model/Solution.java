package dev.engram.machine.internal.model;

import dev.engram.machine.LinkedName;
import dev.engram.machine.QuestionPart;
import dev.engram.machine.ScoredToken;
import dev.engram.machine.internal.program.Run;
import dev.engram.machine.internal.program.Value;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A program and what it gave.
 *
 * @param confidence the program's own, apart from that of its answers
 * @param answers never empty, and the best first
 * @param names those that the program starts from
 * @param parts empty unless the question was split
 * @param tokens empty unless the reranker chose the program
 */
public record Solution(
        Run run,
        double confidence,
        List<Value> answers,
        List<LinkedName> names,
        List<QuestionPart> parts,
        List<ScoredToken> tokens) {
    /** From this confidence on, no other answerer is asked. */
    private static final double SETTLED = 0.9;

    public Solution(Run run, double confidence, List<Value> answers) {
        this(run, confidence, answers, List.of(), List.of());
    }

    public Solution(Run run, double confidence, List<Value> answers, List<LinkedName> names, List<QuestionPart> parts) {
        this(run, confidence, answers, names, parts, List.of());
    }

    /** What the most confident of some answerers gives, or what the first gives that leaves no real doubt. */
    public static <T> @Nullable Solution surest(List<T> answerers, Function<T, @Nullable Solution> solve) {
        Solution best = null;
        for (T answerer : answerers) {
            Solution solution = solve.apply(answerer);
            if (solution != null && (best == null || solution.bestConfidence() > best.bestConfidence())) {
                best = solution;
            }
            if (best != null && best.bestConfidence() >= SETTLED) {
                break;
            }
        }
        return best;
    }

    /** Of its first answer. */
    public double bestConfidence() {
        return confidence * answers.get(0).confidence();
    }
}

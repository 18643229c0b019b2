package dev.engram.training.internal.pairs;

import dev.engram.index.Symbol;
import dev.engram.machine.AskOptions;
import dev.engram.machine.internal.model.Solution;
import dev.engram.machine.internal.program.Value;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How well some pairs are answered.
 *
 * @param accuracy the share that get exactly their answers, at the default confidence
 * @param f1 the mean F1 of those answers
 * @param hitsAtOne the share whose best guess is one of their answers
 */
public record Score(double accuracy, double f1, double hitsAtOne) {
    /** Scores a function that answers a pair's question with no minimum confidence. */
    public static Score of(List<Example> pairs, Function<Example, @Nullable Solution> bestGuess) {
        double exact = 0;
        double f1 = 0;
        double hits = 0;
        for (Example pair : pairs) {
            Set<Symbol> expected = pair.answers().stream().map(Symbol::of).collect(Collectors.toSet());
            Solution solution = bestGuess.apply(pair);
            Set<Symbol> sure = sure(solution);
            exact += sure.equals(expected) ? 1 : 0;
            f1 += f1(sure, expected);
            boolean hit = solution == null
                    ? expected.isEmpty()
                    : expected.contains(solution.answers().get(0).symbol());
            hits += hit ? 1 : 0;
        }
        return new Score(exact / pairs.size(), f1 / pairs.size(), hits / pairs.size());
    }

    public static double f1(Set<Symbol> given, Set<Symbol> expected) {
        return given.isEmpty() && expected.isEmpty()
                ? 1
                : 2.0 * expected.stream().filter(given::contains).count() / (given.size() + expected.size());
    }

    private static Set<Symbol> sure(@Nullable Solution solution) {
        return solution == null
                ? Set.of()
                : solution.answers().stream()
                        .filter(value ->
                                solution.confidence() * value.confidence() >= AskOptions.DEFAULT.minConfidence())
                        .map(Value::symbol)
                        .collect(Collectors.toSet());
    }
}

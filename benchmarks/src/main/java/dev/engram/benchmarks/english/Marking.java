package dev.engram.benchmarks.english;

import dev.engram.training.Match;
import dev.engram.training.Scorer;
import java.util.List;

/** How right an answer is, as SQuAD scores it. */
final class Marking {
    private Marking() {}

    static boolean isExact(String given, List<String> answers) {
        return Scorer.SQUAD.mark(List.of(given), answers, Match.ANY).right();
    }

    static double f1(String given, List<String> answers) {
        return Scorer.SQUAD.mark(List.of(given), answers, Match.ANY).f1();
    }
}

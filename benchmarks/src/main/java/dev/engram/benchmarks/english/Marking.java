package dev.engram.benchmarks.english;

import dev.engram.index.Order;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.Matches;
import dev.engram.index.internal.facts.SpaceView;
import dev.engram.ingest.evaluation.Match;
import dev.engram.ingest.evaluation.Scorer;
import dev.engram.machine.internal.english.Asked;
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

    /** What search finds for a question once a document is gone. The counts of terms still include it. */
    static Asked without(String document, SpaceView space, String question) {
        Matches found = space.find(question, 4 * Asked.SENTENCES, Order.START, Order.END);
        List<Excerpt> others = found.excerpts().stream()
                .filter(excerpt -> !excerpt.citation().document().equals(document))
                .toList();
        return new Asked(question, new Matches(others, found.passagesWith(), found.passages()));
    }
}

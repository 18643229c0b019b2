package dev.engram.training.internal.english.search;

import dev.engram.index.Order;
import dev.engram.ingest.Engram;
import dev.engram.machine.internal.search.Bridges;
import dev.engram.machine.internal.search.Clue;
import dev.engram.machine.internal.search.PassageSearch;
import dev.engram.training.internal.descent.WeightsFile;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/** Fits the weights of the {@link Clue}s by which {@link Bridges} ranks passages. Which passages it finds depends on them, so it does so twice. */
public final class BridgeLearner {
    private static final int ROUNDS = 2;
    /** Of one task, at most so many questions are searched for. */
    private static final int QUESTIONS = 100;

    private final Engram engram;
    private final Map<SearchSet, Double> sets;

    /**
     * Learns from questions whose evidence is known.
     *
     * @param sets each with how much it counts, whatever its size; their documents must be in the store
     */
    public BridgeLearner(Engram engram, Map<SearchSet, Double> sets) {
        this.engram = engram;
        this.sets = sets;
    }

    /** By the names of the clues. */
    public Map<String, Double> learn() {
        double[] weights = DoubleStream.generate(() -> 1).limit(Clue.ALL.size()).toArray();
        for (int round = 0; round < ROUNDS; round++) {
            Map<String, Double> known = WeightsFile.weights(Clue.ALL, weights);
            weights = LinearRanker.fit(
                    Posed.among(sets, QUESTIONS).parallelStream()
                            .map(posed -> lesson(posed, known))
                            .filter(lesson -> !lesson.evidence().isEmpty())
                            .toList(),
                    weights.length);
        }
        return WeightsFile.weights(Clue.ALL, weights);
    }

    private LinearRanker.Lesson lesson(Posed posed, Map<String, Double> weights) {
        return engram.inspect(posed.task().space(), space -> {
            PassageSearch search =
                    new PassageSearch(space.passages(), posed.query().text(), Order.END);
            List<Bridges.Lead> leads =
                    new Bridges(space.passages(), search, Order.END, weights).rank(search.hits(1, true));
            return posed.lesson(
                    leads.stream()
                            .map(lead -> search.read(lead.hit().spot()).source())
                            .toList(),
                    leads.stream()
                            .map(lead -> Clue.ALL.stream()
                                    .mapToDouble(clue -> lead.clues().getOrDefault(clue, 0.0))
                                    .toArray())
                            .toList());
        });
    }
}

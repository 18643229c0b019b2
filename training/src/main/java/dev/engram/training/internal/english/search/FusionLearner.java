package dev.engram.training.internal.english.search;

import dev.engram.index.Order;
import dev.engram.ingest.Engram;
import dev.engram.machine.internal.search.Feature;
import dev.engram.machine.internal.search.Fusion;
import dev.engram.machine.internal.search.PassageSearch;
import dev.engram.machine.internal.search.PassageSearch.Hit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Fits the {@link Fusion} of search: first the features' weights, and then the reranker's beside their score. */
public final class FusionLearner {
    /** Of one task, at most so many questions are searched for, and so many of those reranked. */
    private static final int QUESTIONS = 600;

    private static final int RERANKED_QUESTIONS = 60;

    private final Engram engram;
    private final Map<SearchSet, Double> sets;

    /**
     * Learns from questions whose evidence is known.
     *
     * @param sets each with how much it counts, whatever its size; their documents must be in the store
     */
    public FusionLearner(Engram engram, Map<SearchSet, Double> sets) {
        this.engram = engram;
        this.sets = sets;
    }

    public Fusion learn() {
        double[] weights = LinearRanker.fit(
                lessons(
                        QUESTIONS,
                        search -> search.hits(1, false),
                        (search, hits) -> hits.stream().map(search::features).toList()),
                Feature.ALL.size());
        double[] blend = LinearRanker.fit(
                lessons(RERANKED_QUESTIONS, search -> best(search, weights), (search, hits) -> {
                    double[] logits = search.rereading(hits);
                    return IntStream.range(0, logits.length)
                            .mapToObj(i ->
                                    new double[] {LinearRanker.dot(search.features(hits.get(i)), weights), logits[i]})
                            .toList();
                }),
                2);
        return new Fusion(
                IntStream.range(0, weights.length).boxed().collect(Collectors.toMap(Feature.ALL::get, i -> weights[i])),
                blend[1] / blend[0]);
    }

    private static List<Hit> best(PassageSearch search, double[] weights) {
        return search.hits(1, false).stream()
                .sorted(Comparator.comparingDouble(hit -> -LinearRanker.dot(search.features(hit), weights)))
                .limit(PassageSearch.RERANKED)
                .toList();
    }

    private List<LinearRanker.Lesson> lessons(
            int most,
            Function<PassageSearch, List<Hit>> finding,
            BiFunction<PassageSearch, List<Hit>, List<double[]>> describing) {
        return Posed.among(sets, most).stream()
                .map(posed -> engram.inspect(posed.task().space(), space -> {
                    PassageSearch search =
                            new PassageSearch(space.passages(), posed.query().text(), Order.END);
                    List<Hit> hits = finding.apply(search);
                    return posed.lesson(
                            hits.stream()
                                    .map(hit -> search.read(hit.spot()).source())
                                    .toList(),
                            describing.apply(search, hits));
                }))
                .filter(lesson -> !lesson.evidence().isEmpty())
                .toList();
    }
}

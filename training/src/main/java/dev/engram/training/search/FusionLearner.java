package dev.engram.training.search;

import dev.engram.index.Order;
import dev.engram.index.internal.passages.PassageSource;
import dev.engram.ingest.Engram;
import dev.engram.machine.internal.search.Feature;
import dev.engram.machine.internal.search.Fusion;
import dev.engram.machine.internal.search.PassageSearch;
import dev.engram.machine.internal.search.PassageSearch.Hit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Fits the {@link Fusion} of search: first the features' weights, and then the reranker's beside their score. */
public final class FusionLearner {
    /** Of one task, at most so many questions are searched for, and so many of those reranked. */
    private static final int QUESTIONS = 600;

    private static final int RERANKED_QUESTIONS = 60;

    private record Posed(SearchSet.Task task, SearchSet.Query query, double weight) {}

    private final Engram engram;
    private final Map<SearchSet, Double> sets;

    /** @param sets each with how much it counts, whatever its size; their documents must be in the store */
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
        return posed(most).stream()
                .map(posed -> engram.inspect(posed.task().space(), space -> {
                    PassageSearch search =
                            new PassageSearch(space.passages(), posed.query().text(), Order.END);
                    List<Hit> hits = finding.apply(search);
                    Map<String, List<Integer>> evidence = new TreeMap<>();
                    for (int i = 0; i < hits.size(); i++) {
                        PassageSource source = search.read(hits.get(i).spot()).source();
                        evidence.computeIfAbsent(
                                        posed.task().unit(source.document(), source.headings()),
                                        unit -> new ArrayList<>())
                                .add(i);
                    }
                    evidence.keySet().retainAll(posed.query().evidence());
                    return new LinearRanker.Lesson(
                            describing.apply(search, hits), List.copyOf(evidence.values()), posed.weight());
                }))
                .filter(lesson -> !lesson.evidence().isEmpty())
                .toList();
    }

    /** Evenly spaced questions of each task. */
    private List<Posed> posed(int most) {
        double total = sets.values().stream().mapToDouble(Double::doubleValue).sum();
        List<Posed> posed = new ArrayList<>();
        sets.forEach((set, weight) -> {
            int questions = set.tasks().stream()
                    .mapToInt(task -> Math.min(most, task.queries().size()))
                    .sum();
            for (SearchSet.Task task : set.tasks()) {
                int count = Math.min(most, task.queries().size());
                for (int i = 0; i < count; i++) {
                    posed.add(new Posed(
                            task, task.queries().get(i * task.queries().size() / count), weight / total / questions));
                }
            }
        });
        return posed;
    }
}

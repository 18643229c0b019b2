package dev.engram.training.internal.english.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The mean scores of some rankings, as percentages. A unit that a ranking repeats counts where it stands first. */
public final class RankingScores {
    private record Ranked(List<String> units, Set<String> evidence) {}

    private final List<Ranked> rankings = new ArrayList<>();

    public void add(List<String> ranking, Set<String> evidence) {
        rankings.add(new Ranked(ranking.stream().distinct().toList(), evidence));
    }

    public int questions() {
        return rankings.size();
    }

    /** The share of a question's evidence that is among the first so many. */
    public double recall(int depth) {
        return mean(ranked -> ranked.units().stream()
                        .limit(depth)
                        .filter(ranked.evidence()::contains)
                        .count()
                / (double) ranked.evidence().size());
    }

    public double ndcg(int depth) {
        return mean(ranked -> IntStream.range(0, Math.min(depth, ranked.units().size()))
                        .filter(place ->
                                ranked.evidence().contains(ranked.units().get(place)))
                        .mapToDouble(RankingScores::discount)
                        .sum()
                / IntStream.range(0, Math.min(depth, ranked.evidence().size()))
                        .mapToDouble(RankingScores::discount)
                        .sum());
    }

    private static double discount(int place) {
        return Math.log(2) / Math.log(2.0 + place);
    }

    private double mean(ToDoubleFunction<Ranked> score) {
        return 100 * rankings.stream().mapToDouble(score).average().orElse(Double.NaN);
    }
}

package dev.engram.training.internal.english.search;

import dev.engram.index.internal.passages.PassageSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A question of a search set, and its share of a loss. */
record Posed(SearchSet.Task task, SearchSet.Query query, double weight) {
    /** Up to so many evenly spaced questions of each task. */
    static List<Posed> among(Map<SearchSet, Double> sets, int most) {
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

    /** From where its candidates stand, and their features. */
    LinearRanker.Lesson lesson(List<PassageSource> sources, List<double[]> features) {
        Map<String, List<Integer>> evidence = new TreeMap<>();
        for (int i = 0; i < sources.size(); i++) {
            evidence.computeIfAbsent(
                            task.unit(sources.get(i).document(), sources.get(i).headings()), unit -> new ArrayList<>())
                    .add(i);
        }
        evidence.keySet().retainAll(query.evidence());
        return new LinearRanker.Lesson(features, List.copyOf(evidence.values()), weight);
    }
}

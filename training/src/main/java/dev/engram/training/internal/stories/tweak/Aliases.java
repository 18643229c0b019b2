package dev.engram.training.internal.stories.tweak;

import dev.engram.training.internal.stories.corpus.Corpus;
import dev.engram.training.internal.stories.explore.Trace;
import dev.engram.training.internal.stories.explore.Trace.Crossing;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Finds the symbols that are one. A trace that arrives at "mouse" and goes on from "mice", or that ends at "wolves"
 * where the answer is "wolf", almost matches, and proposes the change that would make it match. Spelling plays no part.
 */
final class Aliases {
    private static final int MIN_PROPOSALS = 3;

    /** Of all the times that traces pass through the less used of the two symbols. */
    private static final double MIN_SHARE = 0.25;

    private final Map<String, Map<String, Integer>> proposals = new TreeMap<>();
    private final Map<String, Integer> passes = new HashMap<>();
    private final Map<String, Integer> asAnswer = new HashMap<>();

    private Aliases() {}

    /** Returns the earlier aliases and the new ones. The form that answers use stands for the other. */
    static NavigableMap<String, String> find(Corpus corpus, List<Trace> traces, Map<String, String> earlier) {
        Aliases found = new Aliases();
        corpus.lessons()
                .forEach(lesson -> lesson.answers().forEach(unit -> found.asAnswer.merge(unit, 1, Integer::sum)));
        traces.forEach(found::add);
        Map<String, String> better = new TreeMap<>();
        found.proposals.forEach((worse, counts) -> counts.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .filter(best -> found.isEnough(worse, best.getKey(), best.getValue()))
                .ifPresent(best -> better.put(worse, best.getKey())));
        NavigableMap<String, String> aliases = new TreeMap<>(earlier);
        for (String worse : better.keySet()) {
            String best = worse;
            while (better.containsKey(best)) {
                best = better.get(best);
            }
            // What an earlier model made its canonical form stays so, or its aliases would point at an alias.
            if (earlier.values().stream().noneMatch(worse::equalsIgnoreCase)) {
                aliases.putIfAbsent(worse, earlier.getOrDefault(best, corpus.spelling(best)));
            }
        }
        return aliases;
    }

    private void add(Trace trace) {
        List<Crossing> crossings = trace.crossings();
        for (int step = 0; step < crossings.size(); step++) {
            pass(
                    trace.reached(step),
                    trace.unit(crossings.get(step), crossings.get(step).from()));
        }
        String last = trace.reached(crossings.size());
        List<String> answers = trace.lesson().answers();
        if (answers.size() == 1 || answers.contains(last)) {
            pass(last, answers.contains(last) ? last : answers.get(0));
        }
    }

    private void pass(String arrived, String left) {
        passes.merge(arrived, 1, Integer::sum);
        if (!arrived.equals(left)) {
            passes.merge(left, 1, Integer::sum);
            int byUse = Integer.compare(asAnswer.getOrDefault(arrived, 0), asAnswer.getOrDefault(left, 0));
            boolean arrivedIsBetter = byUse != 0 ? byUse > 0 : arrived.compareTo(left) < 0;
            proposals
                    .computeIfAbsent(arrivedIsBetter ? left : arrived, key -> new TreeMap<>())
                    .merge(arrivedIsBetter ? arrived : left, 1, Integer::sum);
        }
    }

    private boolean isEnough(String worse, String better, int count) {
        int fewerPasses = Math.min(passes.getOrDefault(worse, 0), passes.getOrDefault(better, 0));
        return count >= MIN_PROPOSALS && count >= MIN_SHARE * fewerPasses;
    }
}

package dev.engram.training.internal.pairs;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Counts votes. Ties go to what was voted for first, so that training repeats exactly. */
public final class Tally<T> {
    private final Map<T, Integer> counts = new LinkedHashMap<>();

    public void add(T choice) {
        add(choice, 1);
    }

    public void add(T choice, int votes) {
        counts.merge(choice, votes, Integer::sum);
    }

    public int count(T choice) {
        return counts.getOrDefault(choice, 0);
    }

    public Map<T, Integer> counts() {
        return Collections.unmodifiableMap(counts);
    }

    /** There must have been a vote. */
    public T winner() {
        return top(1).get(0);
    }

    public List<T> top(int limit) {
        return counts.entrySet().stream()
                .sorted(Map.Entry.<T, Integer>comparingByValue().reversed())
                .limit(limit)
                .map(Map.Entry::getKey)
                .toList();
    }
}

package dev.engram.training.internal.domain;

import dev.engram.machine.internal.encode.domain.DomainSchema.Relation;
import dev.engram.machine.internal.plan.domain.Query;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Which words of the questions tell which relation they ask for. */
final class Wordings {
    /** Keeps these relations apart from those of other encoders, and of given facts. */
    private static final String PREFIX = "domain:";

    /** Up to this length, a longer word makes a better name. */
    private static final int GOOD_LENGTH = 6;

    private final int channels;

    /** For each word, the number of questions with it that ask for each channel. */
    private final Map<String, int[]> counts = new TreeMap<>();

    Wordings(List<Solved> lessons) {
        this.channels = lessons.stream().mapToInt(Solved::channel).max().orElseThrow() + 1;
        for (Solved solved : lessons) {
            for (String word : new HashSet<>(solved.lesson().frame())) {
                if (!word.equals(Query.NAME)) {
                    counts.computeIfAbsent(word, unused -> new int[channels])[solved.channel()]++;
                }
            }
        }
    }

    int channels() {
        return channels;
    }

    /** All words of the frames. */
    List<String> words() {
        return List.copyOf(counts.keySet());
    }

    /** P(channel | word), smoothed so that a word seen once tells less than a common one. */
    double telling(String word, int channel) {
        int[] byChannel = counts.get(word);
        return byChannel == null
                ? 0
                : byChannel[channel] / (1.0 + Arrays.stream(byChannel).sum());
    }

    /** Names each channel after a word that is common in its questions and rare in others. */
    List<Relation> relations() {
        Set<String> taken = new HashSet<>();
        List<Relation> relations = new ArrayList<>();
        for (int channel = 0; channel < channels; channel++) {
            String word = name(channel, taken);
            taken.add(word);
            relations.add(new Relation(PREFIX + word, channel, false, false));
        }
        return relations;
    }

    private String name(int channel, Set<String> taken) {
        return counts.entrySet().stream()
                .filter(entry -> entry.getValue()[channel] > 0 && !taken.contains(entry.getKey()))
                .max(Comparator.comparingDouble(entry -> entry.getValue()[channel]
                        * Math.pow(telling(entry.getKey(), channel), 3)
                        * Math.min(entry.getKey().length(), GOOD_LENGTH)))
                .map(Map.Entry::getKey)
                .orElse("#" + channel);
    }
}

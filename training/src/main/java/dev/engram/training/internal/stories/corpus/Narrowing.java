package dev.engram.training.internal.stories.corpus;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/** Cuts a long story down to the sentences that a question's program is likely to touch. It never sees the answer. */
public final class Narrowing {
    /** Training looks no further back than this many sentences. */
    private static final int HORIZON = 20_000;

    /** The latest sentences are always kept: where names are few, they hold the answer. */
    private static final int RECENT = 24;

    private static final int WORDS_FOLLOWED = 2;
    private static final int MENTIONS_FOLLOWED = 6;

    private final List<List<String>> story;

    /** For each word, the sentences that have it, the latest first. */
    private final Map<String, List<Integer>> mentions = new HashMap<>();

    /** Takes the words of each sentence. */
    Narrowing(List<List<String>> story) {
        this.story = story;
        for (int i = story.size() - 1; i >= 0; i--) {
            for (String word : story.get(i)) {
                mentions.computeIfAbsent(word, key -> new ArrayList<>()).add(i);
            }
        }
    }

    public static List<String> latest(List<String> story) {
        return story.subList(Math.max(0, story.size() - HORIZON), story.size());
    }

    /** Walks out from the question by the rarest words of each text, to the latest sentences that have them. */
    List<List<String>> around(List<String> question) {
        if (story.size() <= Corpus.MAX_SENTENCES) {
            return story;
        }
        NavigableSet<Integer> kept = new TreeSet<>();
        for (int i = story.size() - RECENT; i < story.size(); i++) {
            kept.add(i);
        }
        Set<String> followed = new HashSet<>();
        Deque<List<String>> frontier = new ArrayDeque<>(List.of(question));
        while (!frontier.isEmpty()) {
            for (String word : rarest(frontier.remove())) {
                List<Integer> places = followed.add(word) ? mentions.getOrDefault(word, List.of()) : List.of();
                for (int place : places.subList(0, Math.min(places.size(), MENTIONS_FOLLOWED))) {
                    if (kept.size() < Corpus.MAX_SENTENCES) {
                        kept.add(place);
                        frontier.add(story.get(place));
                    }
                }
            }
        }
        return kept.stream().map(story::get).toList();
    }

    private List<String> rarest(List<String> words) {
        return words.stream()
                .filter(mentions::containsKey)
                .sorted(Comparator.comparingInt(
                        word -> mentions.getOrDefault(word, List.of()).size()))
                .limit(WORDS_FOLLOWED)
                .toList();
    }
}

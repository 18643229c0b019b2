package dev.engram.index.internal.store;

import dev.engram.index.internal.facts.Matches;
import dev.engram.index.internal.facts.Terms;
import java.util.List;
import java.util.Map;

/** Scores the words of a hit that start as wanted ones do. Stemming does not join "invented" and "inventor". */
final class Kinship {
    private static final int SHARED_LETTERS = 4;
    private static final double WEIGHT = 0.6;

    private final Matches wanted;

    /** Identifiers and function words have no kin. */
    private final List<String> words;

    Kinship(Matches wanted, Map<String, Float> weights) {
        this.wanted = wanted;
        this.words = weights.entrySet().stream()
                .filter(term -> term.getValue() == 1)
                .map(Map.Entry::getKey)
                .filter(term -> term.length() >= SHARED_LETTERS && term.chars().allMatch(Character::isLetter))
                .toList();
    }

    double score(String passage) {
        List<String> own = Terms.of(passage);
        return WEIGHT
                * words.stream()
                        .filter(word -> !own.contains(word)
                                && own.stream().anyMatch(term -> term.regionMatches(0, word, 0, SHARED_LETTERS)))
                        .mapToDouble(wanted::rarity)
                        .sum();
    }
}

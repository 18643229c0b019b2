package dev.engram.machine.internal.model;

import dev.engram.index.internal.facts.Note;
import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.facts.Word;
import dev.engram.machine.Answer;
import dev.engram.machine.Evidence;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * What a model was taught by questions that have no answer: which words of a sentence do not stand in for which of a question, as
 * "based" does not for "born". It lowers an answer's confidence, and never raises it.
 *
 * @param weights of the {@link #features}; none is below 0
 */
public record Abstention(Map<String, Double> weights) {
    /** Its entry in a model file. */
    public static final String ENTRY = "abstention.json";

    public static final Abstention NONE = new Abstention(Map.of());

    /** Of each side, so many words are paired. */
    private static final int WORDS = 24;

    /**
     * Each word that only the question has, with each that only the answer's sentences have. Their values add up to 1. One more
     * stands for this very question and these sentences, so that any correction can be learned.
     */
    public static Map<String, Double> features(String question, Answer answer) {
        String sentences = answer.evidence().stream()
                .map(Evidence::sentence)
                .distinct()
                .limit(WORDS)
                .collect(Collectors.joining(" "));
        List<String> asked = only(question, sentences);
        List<String> said = only(sentences, question + " " + answer.text());
        Map<String, Double> features = new TreeMap<>();
        asked.forEach(one ->
                said.forEach(other -> features.put(one + " " + other, 1.0 / (asked.size() * said.size()))));
        features.put(Note.digest(Terms.of(question) + sentences + answer.text()), 0.25);
        return features;
    }

    /** The factor of an answer's confidence. */
    public double trust(String question, Answer answer) {
        return weights.isEmpty()
                ? 1
                : Math.exp(-features(question, answer).entrySet().stream()
                        .mapToDouble(feature -> feature.getValue() * weights.getOrDefault(feature.getKey(), 0.0))
                        .sum());
    }

    private static List<String> only(String text, String other) {
        Set<String> shared = Set.copyOf(Terms.of(other));
        return Word.keys(Word.split(text)).stream()
                .filter(word -> !Terms.isFunctionWord(word) && word.codePoints().anyMatch(Character::isLetterOrDigit))
                .map(Terms::stem)
                .filter(term -> !shared.contains(term))
                .distinct()
                .limit(WORDS)
                .toList();
    }
}

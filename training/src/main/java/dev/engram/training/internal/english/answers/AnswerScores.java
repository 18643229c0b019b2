package dev.engram.training.internal.english.answers;

import dev.engram.machine.Answer;
import dev.engram.machine.AskOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** The scores of some replies, in percent. F1 is SQuAD's, after also dropping "and" and the endings -ing, -ed and -s. */
public final class AnswerScores {
    private static final Pattern DROPPED = Pattern.compile("\\b(?:a|an|the|and)\\b|(?<=\\w{2})(?:ing|ed|s)\\b");

    private final List<Double> f1s = new ArrayList<>();
    private int answered;
    private int wrong;
    private int unanswerable;
    private int invented;

    /** Adds a question's answers at any confidence, the best first. */
    public void add(List<Answer> guesses, List<String> expected) {
        List<String> sure = guesses.stream()
                .filter(answer -> answer.confidence() >= AskOptions.DEFAULT.minConfidence())
                .map(Answer::text)
                .toList();
        if (expected.isEmpty()) {
            unanswerable++;
            invented += sure.isEmpty() ? 0 : 1;
            return;
        }
        double f1 =
                guesses.isEmpty() ? 0 : f1(sure.isEmpty() ? guesses.get(0).text() : String.join(", ", sure), expected);
        f1s.add(f1);
        answered += sure.isEmpty() ? 0 : 1;
        wrong += sure.isEmpty() || f1 > 0 ? 0 : 1;
    }

    public double f1() {
        return 100 * f1s.stream().mapToDouble(Double::doubleValue).average().orElse(Double.NaN);
    }

    /** The questions that have an answer, F1, answered, wrong; the other questions, and invented. */
    public String row() {
        return String.format(
                Locale.ROOT,
                "%d | %s | %s | %s | %d | %s",
                f1s.size(),
                percent(f1s.stream().mapToDouble(Double::doubleValue).sum(), f1s.size()),
                percent(answered, f1s.size()),
                percent(wrong, answered),
                unanswerable,
                percent(invented, unanswerable));
    }

    /** Against the best of some alternatives, from 0 to 1. */
    static double f1(String given, List<String> expected) {
        List<String> words = words(given);
        return expected.stream()
                .map(AnswerScores::words)
                .mapToDouble(wanted -> 2.0 * shared(words, wanted) / Math.max(1, words.size() + wanted.size()))
                .max()
                .orElse(0);
    }

    /** Whether more than two thirds of the words of the answer are in an expected one, or the other way round. One member of a list is right. */
    public static boolean isRight(String given, List<String> expected) {
        List<String> words = words(given);
        return expected.stream()
                .map(AnswerScores::words)
                .anyMatch(wanted -> 3 * shared(words, wanted) > 2 * Math.min(words.size(), wanted.size()));
    }

    private static int shared(List<String> one, List<String> other) {
        List<String> unmatched = new ArrayList<>(other);
        one.forEach(unmatched::remove);
        return other.size() - unmatched.size();
    }

    private static List<String> words(String answer) {
        String bare = DROPPED.matcher(answer.toLowerCase(Locale.ROOT).replaceAll("\\p{Punct}", ""))
                .replaceAll("")
                .strip();
        return bare.isEmpty() ? List.of() : List.of(bare.split("\\s+", -1));
    }

    private static String percent(double part, int whole) {
        return whole == 0 ? "" : String.format(Locale.ROOT, "%.1f", 100 * part / whole);
    }
}

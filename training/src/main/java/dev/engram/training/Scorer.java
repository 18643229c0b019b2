package dev.engram.training;

import dev.engram.index.Symbol;
import dev.engram.index.internal.Internal;
import dev.engram.machine.internal.cells.Denotation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** How one answer is compared with another. */
public enum Scorer {
    /** As symbols: without regard to case, Unicode form or spacing. F1 is over whole answers. */
    EXACT,
    /** As SQuAD does: also without punctuation and articles. F1 is over the words of the best alternative. */
    SQUAD,
    /** As WikiTableQuestions does: as text without accents and trailing remarks, or as numbers, or as dates. */
    TABLES;

    private static final Pattern PUNCTUATION = Pattern.compile("\\p{Punct}");
    private static final Pattern ARTICLES = Pattern.compile("\\b(a|an|the)\\b", Pattern.UNICODE_CHARACTER_CLASS);
    private static final Pattern SPACES = Pattern.compile("\\s+", Pattern.UNICODE_CHARACTER_CLASS);

    /** The marks of one reply. */
    @Internal
    public record Marks(boolean right, boolean firstRight, double f1) {}

    /** The match for a question that names none. */
    public Match usualMatch() {
        return this == SQUAD ? Match.ANY : Match.SET;
    }

    /** With nothing expected, only no answer is right. */
    @Internal
    public Marks mark(List<String> givenAnswers, List<String> expectedAnswers, Match match) {
        if (givenAnswers.isEmpty() || expectedAnswers.isEmpty()) {
            boolean right = givenAnswers.isEmpty() && expectedAnswers.isEmpty();
            return new Marks(right, right, right ? 1 : 0);
        }
        List<String> given = givenAnswers.stream()
                .map(answer -> normalise(asExpected(answer, expectedAnswers)))
                .toList();
        List<String> expected = expectedAnswers.stream().map(this::normalise).toList();
        boolean firstRight = expected.contains(given.get(0));
        boolean right = switch (match) {
            case SET -> Set.copyOf(given).equals(Set.copyOf(expected));
            case ANY -> firstRight;
            case SEQUENCE -> given.equals(expected);
        };
        double f1;
        if (this == SQUAD) {
            f1 = expected.stream()
                    .mapToDouble(answer -> f1(words(given.get(0)), words(answer)))
                    .max()
                    .orElseThrow();
        } else if (match == Match.ANY) {
            f1 = firstRight ? 1 : 0;
        } else {
            f1 = f1(Set.copyOf(given), Set.copyOf(expected));
        }
        return new Marks(right, firstRight, f1);
    }

    /** For tables, the expected answer that a given one denotes, if there is one. */
    private String asExpected(String answer, List<String> expected) {
        if (this != TABLES) {
            return answer;
        }
        Denotation given = Denotation.of(answer);
        return expected.stream()
                .filter(other -> Denotation.expected(other).matches(given))
                .findFirst()
                .orElse(answer);
    }

    private String normalise(String answer) {
        if (this == TABLES) {
            return Denotation.expected(answer).identity().toString();
        }
        if (this == EXACT) {
            return Symbol.of(answer).key();
        }
        String bare = PUNCTUATION.matcher(answer.toLowerCase(Locale.ROOT)).replaceAll("");
        return SPACES.matcher(ARTICLES.matcher(bare).replaceAll(" "))
                .replaceAll(" ")
                .strip();
    }

    private static List<String> words(String answer) {
        return List.of(answer.split(" ", -1));
    }

    private static double f1(Collection<String> given, Collection<String> expected) {
        List<String> unmatched = new ArrayList<>(expected);
        given.forEach(unmatched::remove);
        return 2.0 * (expected.size() - unmatched.size()) / (given.size() + expected.size());
    }
}

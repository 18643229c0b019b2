package dev.engram.benchmarks.learning;

import dev.engram.training.Question;
import dev.engram.training.internal.english.Capital;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Rewrites bAbI questions so that a learner which leans on their words, or on their word order, fails. */
final class Variants {
    private static final Pattern WORD = Pattern.compile("\\p{L}+");

    private static final Pattern ARTICLE = Pattern.compile("(?i)the|an?");
    private static final Pattern PREPOSITION = Pattern.compile("to|in|of|from|inside|than|before|above|below");
    private static final Pattern VERB =
            Pattern.compile("(?i)is|are|was|went|got|took|left|put|gave|give|go|fits?|(?!fred|red|bored|tired)\\w+ed");

    /** The people of all five tasks, and the places and things of tasks 1, 2 and 11. */
    private static final Set<String> NAMES = Set.of(
            "mary john daniel sandra gertrude winona emily jessica lily bernhard brian julius greg bathroom hallway garden office bedroom kitchen football milk apple"
                    .split(" "));

    private Variants() {}

    /** Each question gets names of its own. */
    static List<Question> withUnseenNames(List<Question> questions, Random random) {
        MadeUpWords words = new MadeUpWords(random);
        return questions.stream()
                .map(question -> {
                    UnaryOperator<String> rename = renaming(NAMES::contains, words::next);
                    return rewrite(question, rename, rename);
                })
                .toList();
    }

    /**
     * Into a made-up language that has no articles, has postpositions, puts the verb last, and is written in Devanagari, without capitals and
     * with its vowels as combining marks. "Mary went to the office" is put as "Mary office to went", and "Mary got the milk" as "Mary milk got".
     */
    static UnaryOperator<Question> translating(Random random) {
        UnaryOperator<String> spell = renaming(word -> true, new MadeUpWords(random)::inDevanagari);
        return question ->
                rewrite(question, text -> spell.apply(reordered(text)).replace('.', '।'), spell);
    }

    private static String reordered(String text) {
        List<String> words =
                new ArrayList<>(List.of(text.substring(0, text.length() - 1).split(" ", -1)));
        words.removeIf(ARTICLE.asMatchPredicate());
        for (int at = words.size() - 2; at >= 0; at--) {
            if (PREPOSITION.matcher(words.get(at)).matches()) {
                Collections.swap(words, at, at + 1);
            }
        }
        words.stream().filter(VERB.asMatchPredicate()).findFirst().ifPresent(verb -> {
            words.remove(verb);
            words.add(verb);
        });
        return String.join(" ", words) + text.charAt(text.length() - 1);
    }

    private static UnaryOperator<String> renaming(Predicate<String> which, Supplier<String> words) {
        Map<String, String> renamed = new HashMap<>();
        return text -> WORD.matcher(text).replaceAll(match -> {
            String key = match.group().toLowerCase(Locale.ROOT);
            if (!which.test(key)) {
                return match.group();
            }
            String word = renamed.computeIfAbsent(key, old -> words.get());
            return key.equals(match.group()) ? word : Capital.first(word);
        });
    }

    private static Question rewrite(Question question, UnaryOperator<String> text, UnaryOperator<String> answer) {
        return Question.about(
                Objects.requireNonNull(question.story()).stream().map(text).toList(),
                text.apply(question.text()),
                question.answers().stream().map(answer).toList());
    }
}

package dev.engram.benchmarks.learning;

import dev.engram.ingest.evaluation.Question;
import dev.engram.training.Capital;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Rewrites bAbI questions so that a learner which leans on their words, or on their word order, fails. */
final class Variants {
    private static final Pattern WORD = Pattern.compile("\\p{L}+");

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
                    UnaryOperator<String> rename = renaming(NAMES::contains, words);
                    return rewrite(question, rename, rename);
                })
                .toList();
    }

    /** Gives every word another, the same one wherever it is applied. */
    static UnaryOperator<Question> renamingEveryWord(Random random) {
        UnaryOperator<String> rename = renaming(word -> true, new MadeUpWords(random));
        return question -> rewrite(question, rename, rename);
    }

    /** In bAbI the verb is the second word, of questions too: "Mary to the office went." */
    static Question withVerbLast(Question question) {
        return rewrite(
                question,
                text -> {
                    List<String> words = new ArrayList<>(
                            List.of(text.substring(0, text.length() - 1).split(" ", -1)));
                    words.add(words.remove(1));
                    return String.join(" ", words) + text.charAt(text.length() - 1);
                },
                UnaryOperator.identity());
    }

    private static UnaryOperator<String> renaming(Predicate<String> which, MadeUpWords words) {
        Map<String, String> renamed = new HashMap<>();
        return text -> WORD.matcher(text).replaceAll(match -> {
            String key = match.group().toLowerCase(Locale.ROOT);
            if (!which.test(key)) {
                return match.group();
            }
            String word = renamed.computeIfAbsent(key, old -> words.next());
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

package dev.engram.training.internal.stories.corpus;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the neighbouring words that make one unit, such as "ann lee". Two words join if an answer has them side by
 * side, or if each of them, when it comes again in the same story, nearly always comes with the same neighbour. That
 * also joins "picked up", which does no harm: only the units that turn out to be names stay joined.
 */
final class Phrases {
    private static final double FAITHFUL = 0.8;

    private final Set<List<String>> answerPairs = new HashSet<>();
    private final Set<String> wholeAnswers = new HashSet<>();
    private final Side next = new Side(1);
    private final Side previous = new Side(-1);

    /** An example, as word keys. */
    record Words(List<String> question, List<List<String>> answers, List<List<String>> story) {}

    Phrases(List<Words> examples) {
        for (Words example : examples) {
            for (List<String> answer : example.answers()) {
                if (answer.size() == 1) {
                    wholeAnswers.add(answer.get(0));
                }
                for (int i = 1; i < answer.size(); i++) {
                    answerPairs.add(answer.subList(i - 1, i + 1));
                }
            }
        }
        for (Words example : examples) {
            Set<List<String>> texts = new LinkedHashSet<>(example.story());
            texts.add(example.question());
            next.count(texts);
            previous.count(texts);
        }
    }

    List<String> join(List<String> words) {
        List<String> units = new ArrayList<>();
        int start = 0;
        for (int end = 1; end <= words.size(); end++) {
            if (end == words.size() || !joins(words.get(end - 1), words.get(end))) {
                units.add(String.join(" ", words.subList(start, end)));
                start = end;
            }
        }
        return units;
    }

    private boolean joins(String left, String right) {
        if (answerPairs.contains(List.of(left, right))) {
            return true;
        }
        if (wholeAnswers.contains(left) || wholeAnswers.contains(right)) {
            return false;
        }
        return next.isInsideAnswers(left)
                || previous.isInsideAnswers(right)
                || (next.isFaithful(left) && previous.isFaithful(right));
    }

    /** How each word behaves toward its neighbour on one side. */
    private final class Side {
        private final int offset;
        private final Map<String, Counts> counts = new HashMap<>();

        Side(int offset) {
            this.offset = offset;
        }

        void count(Set<List<String>> texts) {
            Map<String, String> lastNeighbour = new HashMap<>();
            for (List<String> text : texts) {
                for (int i = 0; i < text.size(); i++) {
                    String word = text.get(i);
                    String neighbour = i + offset >= 0 && i + offset < text.size() ? text.get(i + offset) : "";
                    Counts seen = counts.computeIfAbsent(word, key -> new Counts());
                    seen.all++;
                    seen.inAnswers +=
                            answerPairs.contains(offset > 0 ? List.of(word, neighbour) : List.of(neighbour, word))
                                    ? 1
                                    : 0;
                    String before = lastNeighbour.put(word, neighbour);
                    if (before != null) {
                        seen.repeats++;
                        seen.faithfulRepeats += !neighbour.isEmpty() && neighbour.equals(before) ? 1 : 0;
                    }
                }
            }
        }

        /** Such as "team", where answers are "Team Atlas" and the like: it also joins a name that no answer has. */
        boolean isInsideAnswers(String word) {
            Counts seen = counts.get(word);
            return seen != null && seen.inAnswers > FAITHFUL * seen.all;
        }

        boolean isFaithful(String word) {
            Counts seen = counts.get(word);
            return seen != null && seen.repeats > 0 && seen.faithfulRepeats >= FAITHFUL * seen.repeats;
        }
    }

    private static final class Counts {
        int all;
        int inAnswers;
        int repeats;
        int faithfulRepeats;
    }
}

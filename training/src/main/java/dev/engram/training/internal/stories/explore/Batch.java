package dev.engram.training.internal.stories.explore;

import ai.djl.ndarray.NDArray;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.TextStates;
import dev.engram.machine.internal.layers.Vocabulary;
import dev.engram.training.internal.stories.corpus.StoryLesson;
import dev.engram.training.internal.stories.corpus.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Some lessons as arrays, in the shapes of {@link Expectation}. Each distinct sentence is encoded once. */
final class Batch {
    private static final Text NO_SENTENCE = new Text(-1, List.of());

    /** Of the largest array, [B, N, C, V]. */
    private static final long MOST_CELLS = 2_000_000;

    private final List<StoryLesson> lessons;
    private final List<Text> sentences = new ArrayList<>(List.of(NO_SENTENCE));

    /** For each lesson, the number of each of its symbols. */
    private final List<Map<String, Integer>> symbols = new ArrayList<>();

    private final long[] rows;
    private final int depth;
    private final int symbolCount;

    /** @param guessable units that are no symbols */
    Batch(List<StoryLesson> lessons, Set<String> guessable) {
        this.lessons = lessons;
        // One more than the longest story, so that every sentence has one before it.
        this.depth = 1 + lessons.stream().mapToInt(l -> l.story().size()).max().orElse(0);
        this.rows = new long[lessons.size() * depth];
        Map<Integer, Integer> rowOf = new HashMap<>();
        for (int b = 0; b < lessons.size(); b++) {
            StoryLesson lesson = lessons.get(b);
            Set<String> units = new LinkedHashSet<>(lesson.answers());
            for (int n = 0; n < lesson.story().size(); n++) {
                Text sentence = sentence(lesson, n);
                rows[b * depth + n] = rowOf.computeIfAbsent(sentence.id(), id -> sentences.size());
                if (rows[b * depth + n] == sentences.size()) {
                    sentences.add(sentence);
                }
                units.addAll(sentence.units());
            }
            units.removeAll(guessable);
            Map<String, Integer> numbers = new LinkedHashMap<>();
            units.forEach(unit -> numbers.put(unit, numbers.size()));
            symbols.add(numbers);
        }
        this.symbolCount = symbols.stream().mapToInt(Map::size).max().orElse(1);
    }

    /** As many of the first lessons as fit in one batch's memory, and at least one. */
    static List<StoryLesson> fitting(List<StoryLesson> lessons) {
        long sentences = 0;
        long slots = 0;
        long symbols = 0;
        for (int count = 0; count < lessons.size(); count++) {
            List<Text> story = lessons.get(count).story();
            Set<String> units = new HashSet<>();
            for (Text sentence : story) {
                units.addAll(sentence.units());
                slots = Math.max(slots, 1 + sentence.units().size());
            }
            sentences = Math.max(sentences, story.size());
            symbols = Math.max(symbols, units.size());
            if (count > 0 && (count + 1) * sentences * slots * symbols > MOST_CELLS) {
                return lessons.subList(0, count);
            }
        }
        return lessons;
    }

    List<StoryLesson> lessons() {
        return lessons;
    }

    List<Text> sentences() {
        return sentences;
    }

    List<Text> questions() {
        return lessons.stream().map(StoryLesson::question).toList();
    }

    int depth() {
        return depth;
    }

    /** Where a lesson's n-th newest sentence is among {@link #sentences()}. */
    int row(int lesson, int n) {
        return (int) rows[lesson * depth + n];
    }

    /** [B, N]: each {@link #row}. */
    NDArray rows(Pass pass) {
        return pass.indices(rows, lessons.size(), depth);
    }

    /** [B, N, C, V], with nothing in the context's slot. */
    NDArray storySymbols(Pass pass, int slots) {
        double[] marks = new double[lessons.size() * depth * slots * symbolCount];
        for (int b = 0; b < lessons.size(); b++) {
            for (int n = 0; n < lessons.get(b).story().size(); n++) {
                mark(marks, (b * depth + n) * slots, b, sentence(lessons.get(b), n));
            }
        }
        return pass.doubles(marks, lessons.size(), depth, slots, symbolCount);
    }

    /** [B, slots, V] */
    NDArray questionSymbols(Pass pass, int slots) {
        double[] marks = new double[lessons.size() * slots * symbolCount];
        for (int b = 0; b < lessons.size(); b++) {
            mark(marks, b * slots, b, lessons.get(b).question());
        }
        return pass.doubles(marks, lessons.size(), slots, symbolCount);
    }

    /** [B, V] */
    NDArray answers(Pass pass) {
        double[] marks = new double[lessons.size() * symbolCount];
        for (int b = 0; b < lessons.size(); b++) {
            for (String answer : lessons.get(b).answers()) {
                marks[b * symbolCount + symbols.get(b).getOrDefault(answer, 0)] = 1;
            }
        }
        return pass.doubles(marks, lessons.size(), symbolCount);
    }

    /**
     * Each pair of a lesson's symbols.
     *
     * @param ids [B, V, V]: the same number for both orders of a pair
     * @param bias [B, V, V]: high for a symbol with itself, and never for a pair that is not in the vocabulary
     */
    record SymbolPairs(NDArray ids, NDArray bias) {}

    SymbolPairs symbolPairs(Pass pass, Vocabulary vocabulary) {
        long[] ids = new long[lessons.size() * symbolCount * symbolCount];
        float[] bias = new float[ids.length];
        Arrays.fill(bias, TextStates.NEVER);
        for (int b = 0; b < lessons.size(); b++) {
            int[] words = vocabulary.ids(List.copyOf(symbols.get(b).keySet()));
            for (int i = 0; i < symbolCount; i++) {
                int row = (b * symbolCount + i) * symbolCount;
                bias[row + i] = (float) Math.log(words.length + 1.0);
                for (int j = 0; i < words.length && j < words.length; j++) {
                    if (i != j && words[i] != Vocabulary.UNKNOWN && words[j] != Vocabulary.UNKNOWN) {
                        ids[row + j] =
                                (long) Math.min(words[i], words[j]) * vocabulary.size() + Math.max(words[i], words[j]);
                        bias[row + j] = 0;
                    }
                }
            }
        }
        return new SymbolPairs(
                pass.indices(ids, lessons.size(), symbolCount, symbolCount),
                pass.floats(bias, lessons.size(), symbolCount, symbolCount));
    }

    private void mark(double[] marks, int firstRow, int lesson, Text text) {
        for (int unit = 0; unit < text.units().size(); unit++) {
            Integer symbol = symbols.get(lesson).get(text.units().get(unit));
            if (symbol != null) {
                marks[(firstRow + 1 + unit) * symbolCount + symbol] = 1;
            }
        }
    }

    private static Text sentence(StoryLesson lesson, int newest) {
        return lesson.story().get(lesson.story().size() - 1 - newest);
    }
}

package dev.engram.training.internal.stories.replay;

import dev.engram.machine.internal.layers.Vocabulary;
import dev.engram.machine.internal.model.Wording;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes texts to learn from: meaningful wordings with their names hidden, and wordings that mean nothing. */
final class SampleTexts {
    private final List<Wording> meaningful;
    private final Map<Wording, List<Wording>> shapes = new HashMap<>();
    private final Vocabulary vocabulary;

    /** Of the meaningful wordings, each with the longest run of unknown words that it can have. */
    private final Map<List<String>, Integer> outlines = new HashMap<>();

    private final Random random;

    /**
     * @param others wordings that are filled too, though they mean nothing
     * @param shapesOf what the names in a wording look like
     */
    SampleTexts(
            Collection<Wording> meaningful,
            Collection<Wording> others,
            Function<Wording, List<Wording>> shapesOf,
            Random random) {
        this.meaningful = List.copyOf(meaningful);
        this.random = random;
        Stream.concat(meaningful.stream(), others.stream())
                .forEach(wording -> shapes.put(wording, shapesOf.apply(wording)));
        this.vocabulary = new Vocabulary(
                Stream.concat(shapes.keySet().stream(), shapes.values().stream().flatMap(List::stream))
                        .flatMap(wording -> wording.literals().stream())
                        .distinct()
                        .sorted()
                        .toList());
        for (Wording wording : meaningful) {
            int longestName = shapes(wording).stream()
                    .mapToInt(shape -> longestRun(shape.words()))
                    .max()
                    .orElse(1);
            outlines.merge(outline(wording.words()), Math.max(longestName, longestRun(wording.words())), Math::max);
        }
    }

    Vocabulary vocabulary() {
        return vocabulary;
    }

    <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    SampleText fill(Wording wording) {
        List<String> words = new ArrayList<>();
        List<Integer> starts = new ArrayList<>();
        List<Integer> continuing = new ArrayList<>();
        List<String> pattern = wording.words();
        for (int i = 0; i < pattern.size(); i++) {
            if (!pattern.get(i).equals(Wording.BLANK)) {
                words.add(pattern.get(i));
                continue;
            }
            starts.add(words.size() + 1);
            // Nothing would show where one hidden name ends and the next begins, unless each is one word.
            boolean crowded = isBlank(pattern, i - 1) || isBlank(pattern, i + 1);
            List<String> name =
                    crowded ? List.of(Wording.BLANK) : any(shapes(wording)).words();
            for (int word = 1; word < name.size(); word++) {
                continuing.add(words.size() + 1 + word);
            }
            words.addAll(name);
        }
        return new SampleText(words, starts, continuing);
    }

    /** A meaningful wording after a few random edits, such that it is none. */
    SampleText damaged() {
        List<String> words = new ArrayList<>(fill(any(meaningful)).words());
        do {
            edit(words);
        } while (random.nextInt(3) == 0 || longestRun(words) <= outlines.getOrDefault(outline(words), -1));
        return new SampleText(words, List.of(), List.of());
    }

    private void edit(List<String> words) {
        int place = random.nextInt(words.size());
        switch (random.nextInt(8)) {
            case 0, 1 -> words.set(place, stranger());
            case 2, 3, 4 -> words.add(random.nextInt(words.size() + 1), stranger());
            case 5 -> Collections.swap(words, place, random.nextInt(words.size()));
            case 6 ->
                words.addAll(
                        random.nextBoolean() ? 0 : words.size(),
                        random.nextBoolean()
                                ? any(meaningful).words()
                                : Collections.nCopies(1 + random.nextInt(6), Wording.BLANK));
            default ->
                words.subList(place, words.size() > 1 ? place + 1 : place).clear();
        }
    }

    private String stranger() {
        return random.nextBoolean() || vocabulary.words().isEmpty() ? Wording.BLANK : any(vocabulary.words());
    }

    private List<Wording> shapes(Wording wording) {
        return Objects.requireNonNull(shapes.get(wording));
    }

    /** The words, with each run of unknown words made a single blank. */
    private static List<String> outline(List<String> words) {
        return IntStream.range(0, words.size())
                .filter(i -> !isBlank(words, i) || !isBlank(words, i - 1))
                .mapToObj(words::get)
                .toList();
    }

    private static int longestRun(List<String> words) {
        int longest = 0;
        for (int i = 0, run = 0; i < words.size(); i++) {
            run = isBlank(words, i) ? run + 1 : 0;
            longest = Math.max(longest, run);
        }
        return longest;
    }

    private static boolean isBlank(List<String> pattern, int at) {
        return at >= 0 && at < pattern.size() && pattern.get(at).equals(Wording.BLANK);
    }
}

package dev.engram.benchmarks.compound;

import dev.engram.training.internal.triples.SplitTeaching;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Questions as words, each with the chains that count as right for it. The first chain is the one that is taught. */
record Labelled(List<List<String>> questions, List<List<List<String>>> chains) {
    private static final String NO_RELATION = "";

    /** Every relation that is taught, after the class for none. */
    List<String> classes() {
        return Stream.concat(Stream.of(NO_RELATION), chains.stream().flatMap(right -> right.get(0).stream()))
                .distinct()
                .toList();
    }

    /** Those that stand in at least two questions. */
    List<String> words() {
        Map<String, Long> counts = questions.stream()
                .flatMap(question -> question.stream().distinct())
                .collect(Collectors.groupingBy(word -> word, TreeMap::new, Collectors.counting()));
        counts.values().removeIf(count -> count < 2);
        return List.copyOf(counts.keySet());
    }

    Supplier<SplitTeaching.Lesson> lessons(int parts, Random random) {
        List<String> classes = classes();
        return () -> {
            int drawn = random.nextInt(questions.size());
            List<String> chain = chains.get(drawn).get(0);
            return new SplitTeaching.Lesson(
                    questions.get(drawn),
                    IntStream.range(0, parts)
                            .mapToObj(part -> part < chain.size() ? classes.indexOf(chain.get(part)) : 0)
                            .toList());
        };
    }

    /** The percentage of questions whose every part gets the class of one of their chains. */
    double accuracy(List<String> classes, Function<List<String>, List<Integer>> classify) {
        Map<List<String>, List<Integer>> known = new HashMap<>();
        int right = 0;
        for (int i = 0; i < questions.size(); i++) {
            List<String> named = new ArrayList<>(known.computeIfAbsent(questions.get(i), classify).stream()
                    .map(classes::get)
                    .toList());
            while (!named.isEmpty() && named.get(named.size() - 1).equals(NO_RELATION)) {
                named.remove(named.size() - 1);
            }
            right += chains.get(i).contains(named) ? 1 : 0;
        }
        return 100.0 * right / questions.size();
    }
}

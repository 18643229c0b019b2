package dev.engram.training.internal.pairs;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * Examples, split into those to learn from and those to score on.
 *
 * @param scored a tenth of them, and at most {@link #MOST}
 */
public record HeldOut(List<Example> taught, List<Example> scored) {
    private static final int MOST = 500;

    public static HeldOut split(List<Example> examples, Random random) {
        List<Example> shuffled = shuffled(examples, random);
        int count = count(examples);
        return new HeldOut(shuffled.subList(count, shuffled.size()), shuffled.subList(0, count));
    }

    /** The same choice among the questions that the examples were made from. */
    public static <T> List<T> scored(List<T> questions, Random random) {
        return shuffled(questions, random).subList(0, count(questions));
    }

    private static <T> List<T> shuffled(List<T> all, Random random) {
        List<T> shuffled = new ArrayList<>(all);
        Collections.shuffle(shuffled, random);
        return shuffled;
    }

    private static int count(List<?> all) {
        return Math.min(MOST, all.size() / 10);
    }
}

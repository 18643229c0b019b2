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
        List<Example> shuffled = new ArrayList<>(examples);
        Collections.shuffle(shuffled, random);
        int count = Math.min(MOST, examples.size() / 10);
        return new HeldOut(shuffled.subList(count, shuffled.size()), shuffled.subList(0, count));
    }
}

package dev.engram.machine.internal.layers;

import ai.djl.ndarray.NDArray;
import dev.engram.machine.internal.networks.MiniLm;
import java.util.List;
import java.util.SplittableRandom;

/**
 * What is hidden from a network while it learns, so that it leans on no single word or value.
 *
 * @param words the chance that a word counts as unknown
 * @param values the chance that one value of a vector is set to zero
 */
public record Noise(double words, double values, SplittableRandom random) {
    /** It never draws, so threads may share it. */
    public static final Noise NONE = new Noise(0, 0, new SplittableRandom(0));

    private static final double PRETRAINED_SCALE = Math.sqrt(MiniLm.WIDTH);

    public int id(Vocabulary vocabulary, String word) {
        return words > 0 && random.nextDouble() < words ? Vocabulary.UNKNOWN : vocabulary.id(word);
    }

    public NDArray thin(Pass pass, NDArray states) {
        if (values == 0) {
            return states;
        }
        float[] mask = new float[(int) states.size()];
        float kept = (float) (1 / (1 - values));
        int least = (int) (values * 256);
        long bytes = 0;
        for (int i = 0; i < mask.length; i++) {
            bytes = i % Long.BYTES == 0 ? random.nextLong() : bytes >>> Byte.SIZE;
            mask[i] = (bytes & 255) < least ? 0 : kept;
        }
        return states.mul(pass.floats(mask, states.getShape().getShape()));
    }

    /** [vectors, width]: a learned map of pretrained vectors of length 1. */
    public NDArray project(Pass pass, String name, List<float[]> vectors, int width) {
        NDArray scaled = pass.matrix(vectors, vectors.get(0).length).mul(pass.number(PRETRAINED_SCALE));
        return pass.linear(name, thin(pass, scaled), width, 0.5);
    }
}

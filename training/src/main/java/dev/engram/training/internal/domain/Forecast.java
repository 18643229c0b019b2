package dev.engram.training.internal.domain;

import dev.engram.machine.internal.layers.WordVectors;
import dev.engram.machine.internal.plan.domain.Query;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Predicts the {@link Surroundings} of a question's answers from its frame, by kernel ridge regression. Words that say
 * nothing about the answer drop out, so frames that ask for the same thing get like predictions.
 */
final class Forecast {
    private static final double RIDGE = 50;

    /** How much a word's pretrained vector counts, against its spelling. */
    private static final float VECTOR_SCALE = 2.5f;

    /** A constant in the kernel, which leaves the intercept all but free. */
    private static final double INTERCEPT = 1000;

    private final List<Features> known = new ArrayList<>();
    private final double[][] coefficients;

    private static final class Features {
        /** With those on either side of the name, which tell "who leads X" from "who does X lead". */
        private final Set<String> words;

        private final double[] meaning = new double[WordVectors.WIDTH];

        Features(List<String> frame) {
            float[] sum = new float[WordVectors.WIDTH];
            frame.stream()
                    .filter(word -> !word.equals(Query.NAME))
                    .forEach(word -> WordVectors.add(word, VECTOR_SCALE, sum, 0));
            Arrays.setAll(meaning, i -> sum[i]);
            int name = frame.indexOf(Query.NAME);
            words = new HashSet<>(frame);
            words.add((name == 0 ? "" : frame.get(name - 1)) + " <");
            words.add("> " + (name + 1 == frame.size() ? "" : frame.get(name + 1)));
        }

        double kernel(Features other) {
            return INTERCEPT
                    + (double) words.stream().filter(other.words::contains).count()
                    + Vectors.dot(meaning, other.meaning);
        }
    }

    /**
     * Solves (K + RIDGE / n) α = ȳ.
     *
     * @param counts n: how many lessons have each frame
     * @param means ȳ: their mean surroundings
     */
    Forecast(List<List<String>> frames, int[] counts, List<double[]> means) {
        frames.forEach(frame -> known.add(new Features(frame)));
        double[][] kernel = new double[frames.size()][frames.size()];
        for (int i = 0; i < kernel.length; i++) {
            for (int j = 0; j <= i; j++) {
                kernel[i][j] = known.get(i).kernel(known.get(j));
                kernel[j][i] = kernel[i][j];
            }
            kernel[i][i] += RIDGE / counts[i];
        }
        this.coefficients = means.stream().map(double[]::clone).toArray(double[][]::new);
        Vectors.solve(kernel, coefficients);
    }

    double[] predict(List<String> frame) {
        Features features = new Features(frame);
        double[] prediction = new double[coefficients[0].length];
        for (int i = 0; i < coefficients.length; i++) {
            Vectors.add(prediction, features.kernel(known.get(i)), coefficients[i]);
        }
        return prediction;
    }
}

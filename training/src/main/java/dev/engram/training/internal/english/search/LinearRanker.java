package dev.engram.training.internal.english.search;

import dev.engram.training.internal.descent.LinearDescent;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Fits the weights of a linear score, so that its softmax over a question's candidates favours each unit of evidence over
 * the candidates that are none. No weight is negative: more of a match never counts against a passage, whatever the data.
 */
public final class LinearRanker {
    private static final int STEPS = 400;
    private static final double RATE = 0.15;
    private static final double DECAY = 1e-4;

    /**
     * One question.
     *
     * @param features [candidates][features]
     * @param evidence for each unit of evidence that was found, its candidates' numbers
     * @param weight its share of the loss
     */
    record Lesson(List<double[]> features, List<List<Integer>> evidence, double weight) {}

    private LinearRanker() {}

    static double[] fit(List<Lesson> lessons, int width) {
        int[] signs = IntStream.generate(() -> 1).limit(width).toArray();
        return LinearDescent.minimize(new double[width], signs, STEPS, RATE, DECAY, weights -> {
            double[] gradient = new double[width];
            lessons.forEach(lesson -> addGradient(lesson, weights, gradient));
            return gradient;
        });
    }

    /** Of −log(unit / (unit + others)), where each is a sum of exp(score), averaged over the units. */
    private static void addGradient(Lesson lesson, double[] weights, double[] gradient) {
        double[] odds = lesson.features().stream()
                .mapToDouble(features -> Math.exp(dot(features, weights)))
                .toArray();
        double[] others = odds.clone();
        lesson.evidence().forEach(unit -> unit.forEach(candidate -> others[candidate] = 0));
        double otherSum = Arrays.stream(others).sum();
        double[] slopes = new double[odds.length];
        double pushDown = 0;
        for (List<Integer> unit : lesson.evidence()) {
            double own = unit.stream().mapToDouble(candidate -> odds[candidate]).sum();
            unit.forEach(candidate -> slopes[candidate] = odds[candidate] * (1 / (own + otherSum) - 1 / own));
            pushDown += 1 / (own + otherSum);
        }
        for (int candidate = 0; candidate < odds.length; candidate++) {
            double slope = (slopes[candidate] + pushDown * others[candidate])
                    * lesson.weight()
                    / lesson.evidence().size();
            double[] features = lesson.features().get(candidate);
            for (int i = 0; i < weights.length; i++) {
                gradient[i] += slope * features[i];
            }
        }
    }

    public static double dot(double[] features, double[] weights) {
        double sum = 0;
        for (int i = 0; i < weights.length; i++) {
            sum += features[i] * weights[i];
        }
        return sum;
    }
}

package dev.engram.training.internal.descent;

import java.util.function.UnaryOperator;

/** Adam for a model of a few weights, on all of its examples at once, at a rate that falls in a line. */
public final class LinearDescent {
    private LinearDescent() {}

    /**
     * The weights after some steps down a loss.
     *
     * @param signs for each weight, the sign that it must keep, or 0
     * @param decay the factor of the weights' squares in the loss
     */
    public static double[] minimize(
            double[] start, int[] signs, int steps, double rate, double decay, UnaryOperator<double[]> gradients) {
        double[] weights = start.clone();
        double[] mean = new double[weights.length];
        double[] square = new double[weights.length];
        for (int step = 1; step <= steps; step++) {
            double[] gradient = gradients.apply(weights);
            for (int i = 0; i < weights.length; i++) {
                double slope = gradient[i] + 2 * decay * weights[i];
                mean[i] += 0.1 * (slope - mean[i]);
                square[i] += 0.01 * (slope * slope - square[i]);
                double move = mean[i]
                        / (1 - Math.pow(0.9, step))
                        / (Math.sqrt(square[i] / (1 - Math.pow(0.99, step))) + 1e-9);
                double moved = weights[i] - rate * (1 - (step - 1.0) / steps) * move;
                weights[i] = moved * signs[i] < 0 ? 0 : moved;
            }
        }
        return weights;
    }
}

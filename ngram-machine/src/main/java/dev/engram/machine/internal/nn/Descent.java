package dev.engram.machine.internal.nn;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.types.DataType;
import ai.djl.training.optimizer.Optimizer;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** Gradient descent by Adam. Its state lives and dies with the weights. */
public final class Descent {

    private final Weights weights;
    private final double longestGradient;
    private final Optimizer adam;
    private float rate;

    public Descent(Weights weights) {
        this(weights, Double.POSITIVE_INFINITY, name -> 1);
    }

    /**
     * Descent with clipping, and with a rate of its own for each weight.
     *
     * @param longestGradient a gradient that is longer, over all weights, is scaled down to this length
     * @param rateFactor by a weight's name, what the rate is multiplied by
     */
    public Descent(Weights weights, double longestGradient, ToDoubleFunction<String> rateFactor) {
        this.weights = weights;
        this.longestGradient = longestGradient;
        this.adam = Optimizer.adam()
                .optLearningRateTracker((parameter, step) -> (float) (rate * rateFactor.applyAsDouble(parameter)))
                .optBeta2(0.99f)
                .build();
    }

    /** Takes one step down a loss, and returns that loss as it was before. */
    public float step(double rate, Function<Pass, NDArray> loss) {
        this.rate = (float) rate;
        float value;
        try (Pass pass = weights.newPass()) {
            NDArray scalar = Torch.differentiate(() -> loss.apply(pass));
            value = scalar.toType(DataType.FLOAT32, false).getFloat();
        }
        float scale = Double.isInfinite(longestGradient) ? 1 : (float) Math.min(1, longestGradient / gradientLength());
        weights.all().forEach((name, weight) -> {
            try (NDArray gradient = weight.getGradient()) {
                adam.update(name, weight, scale < 1 ? gradient.muli(scale) : gradient);
            }
        });
        return value;
    }

    private double gradientLength() {
        double squares = 0;
        for (NDArray weight : weights.all().values()) {
            try (NDArray gradient = weight.getGradient();
                    NDArray flat = gradient.reshape(-1);
                    NDArray square = flat.dot(flat)) {
                squares += square.getFloat();
            }
        }
        return Math.sqrt(squares);
    }

    /** Takes a number of steps, at a rate that falls in a line to zero. Returns the last loss. */
    public float anneal(int steps, double firstRate, Function<Pass, NDArray> loss) {
        float value = Float.NaN;
        for (int step = 0; step < steps; step++) {
            value = step(firstRate * (steps - step) / steps, loss);
        }
        return value;
    }
}

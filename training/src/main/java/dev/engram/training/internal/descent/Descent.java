package dev.engram.training.internal.descent;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.types.DataType;
import ai.djl.training.optimizer.Optimizer;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Torch;
import dev.engram.machine.internal.layers.Weights;
import java.util.DoubleSummaryStatistics;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The one loop in which every network learns: gradient descent by Adam. Its state lives and dies with the weights. */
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

    /** For each of so many steps, a rate that stays until a share of them is left, and then falls in a line to zero. */
    public static IntToDoubleFunction falling(double rate, double share, int steps) {
        return step -> rate * Math.min(1, (1 - (double) step / steps) / share);
    }

    /** Takes a number of steps down one loss, at a rate that falls from the start. */
    public void anneal(int steps, double firstRate, Function<Pass, NDArray> loss) {
        run(0, steps, falling(firstRate, 1, steps), step -> loss);
    }

    /**
     * Takes the steps from one number up to another, and returns the mean of their losses.
     *
     * @param losses asked just before each step; null leaves that step out
     */
    public double run(
            int from, int to, IntToDoubleFunction rates, IntFunction<@Nullable Function<Pass, NDArray>> losses) {
        DoubleSummaryStatistics taken = new DoubleSummaryStatistics();
        for (int step = from; step < to; step++) {
            Function<Pass, NDArray> loss = losses.apply(step);
            if (loss != null) {
                taken.accept(step(rates.applyAsDouble(step), loss));
            }
        }
        return taken.getAverage();
    }

    /** Returns the loss as it was before the step. */
    private float step(double rate, Function<Pass, NDArray> loss) {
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
}

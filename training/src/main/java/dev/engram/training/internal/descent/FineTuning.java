package dev.engram.training.internal.descent;

import ai.djl.ndarray.NDArray;
import dev.engram.index.EngramException;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.networks.MiniLm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;

/**
 * The schedule on which pretrained networks are tuned: a short warm-up, and then a rate that falls in a line.
 *
 * @param rate the highest, for the weights that begin as pretrained ones
 * @param newWeightsFactor how much faster the others learn
 */
public record FineTuning(int steps, double rate, double newWeightsFactor) {
    private static final int WARM_UP = 100;
    private static final int REPORT_EVERY = 50;
    private static final int SAVE_EVERY = 250;

    /**
     * Trains, and keeps the latest weights in a file as it goes.
     *
     * @param done how many steps the weights in that file have had, to go on from them; or 0
     */
    public void run(Weights weights, Function<Pass, NDArray> loss, Path file, int done) throws IOException {

        if (done > 0) {
            weights.restore(Files.readAllBytes(file));
        }
        Descent descent = new Descent(weights, 1, name -> name.startsWith(MiniLm.LAYER) ? 1 : newWeightsFactor);
        long start = System.nanoTime();
        IntToDoubleFunction rates = step -> rate
                * Math.min(
                        (step + 1.0 - done) / (done == 0 ? WARM_UP : WARM_UP / 4),
                        (double) (steps - step) / Math.max(1, steps - WARM_UP));
        for (int step = done; step < steps; ) {
            int from = step;
            step = Math.min(steps, (step / REPORT_EVERY + 1) * REPORT_EVERY);
            double mean = descent.run(from, step, rates, unused -> loss);
            if (Double.isNaN(mean)) {
                throw new EngramException("The loss before step " + step + " is not a number.");
            }
            System.err.printf(
                    Locale.ROOT,
                    "%s: step %d of %d, loss %.3f, %.0f s%n",
                    file.getFileName(),
                    step,
                    steps,
                    mean,
                    (System.nanoTime() - start) / 1e9);
            if (step % SAVE_EVERY == 0 || step == steps) {
                Path partial = file.resolveSibling(file.getFileName() + ".partial");
                Files.move(Files.write(partial, weights.toHalfBytes()), file, StandardCopyOption.ATOMIC_MOVE);
            }
        }
    }
}

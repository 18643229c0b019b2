package dev.engram.training;

import ai.djl.ndarray.NDArray;
import dev.engram.index.EngramException;
import dev.engram.machine.internal.nn.Descent;
import dev.engram.machine.internal.nn.Pass;
import dev.engram.machine.internal.nn.Transformer;
import dev.engram.machine.internal.nn.Weights;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Locale;
import java.util.function.Function;

/**
 * The schedule on which the encoder and the verifier learn: a short warm-up, and then a rate that falls in a line.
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
        Descent descent =
                new Descent(weights, 1, name -> name.startsWith(Transformer.PRETRAINED) ? 1 : newWeightsFactor);
        long start = System.nanoTime();
        double sum = 0;
        for (int step = done + 1; step <= steps; step++) {
            sum += descent.step(
                    rate
                            * Math.min(
                                    (double) (step - done) / (done == 0 ? WARM_UP : WARM_UP / 4),
                                    (steps + 1.0 - step) / Math.max(1, steps - WARM_UP)),
                    loss);
            if (Double.isNaN(sum)) {
                throw new EngramException("The loss at step " + step + " is not a number.");
            }
            if (step % REPORT_EVERY == 0) {
                System.err.printf(
                        Locale.ROOT,
                        "%s: step %d of %d, loss %.3f, %.0f s%n",
                        file.getFileName(),
                        step,
                        steps,
                        sum / REPORT_EVERY,
                        (System.nanoTime() - start) / 1e9);
                sum = 0;
            }
            if (step % SAVE_EVERY == 0 || step == steps) {
                Path partial = file.resolveSibling(file.getFileName() + ".partial");
                Files.move(Files.write(partial, weights.toHalfBytes()), file, StandardCopyOption.ATOMIC_MOVE);
            }
        }
    }
}

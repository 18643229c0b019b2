package dev.engram.training.internal.descent;

import ai.djl.ndarray.NDArray;
import ai.djl.nn.Activation;
import dev.engram.machine.internal.layers.Pass;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a network's logits, [rows, columns], should be. What is not set adds nothing to the loss. */
public final class Targets {
    private final NDArray logits;
    private final int columns;
    private final float[] wanted;
    private final float[] weights;

    public Targets(NDArray logits) {
        this.logits = logits;
        this.columns = (int) logits.size(1);
        this.wanted = new float[(int) logits.size()];
        this.weights = new float[wanted.length];
    }

    /** Of a choice whose columns start at one. */
    public <E extends Enum<E>> void choose(int row, int first, @Nullable E right) {
        if (right != null) {
            wanted[
                    row * columns
                            + first
                            + List.of(right.getDeclaringClass().getEnumConstants())
                                    .indexOf(right)] = 1;
        }
    }

    public void decide(int row, int column, @Nullable Boolean isSo) {
        if (isSo != null) {
            set(row, column, isSo ? 1 : 0, 1);
        }
    }

    /** Of a yes-or-no column. */
    public void set(int row, int column, float probability, float weight) {
        wanted[row * columns + column] = probability;
        weights[row * columns + column] = weight;
    }

    /** Given the column after each choice. The choices stand first, and all further columns are yes or no. */
    public NDArray loss(Pass pass, long... ends) {
        NDArray targets = pass.floats(wanted, logits.size(0), columns);
        NDArray loss = Activation.softPlus(logits)
                .sub(logits.mul(targets))
                .mul(pass.floats(weights, logits.size(0), columns))
                .sum();
        for (int choice = 0; choice < ends.length; choice++) {
            long start = choice == 0 ? 0 : ends[choice - 1];
            loss = loss.add(Losses.choice(
                    logits.get(":, {}:{}", start, ends[choice]), targets.get(":, {}:{}", start, ends[choice])));
        }
        return loss;
    }
}

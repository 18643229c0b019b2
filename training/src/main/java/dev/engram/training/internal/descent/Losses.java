package dev.engram.training.internal.descent;

import ai.djl.ndarray.NDArray;
import ai.djl.nn.Activation;
import dev.engram.machine.internal.layers.Pass;
import java.util.List;

/** Sums of negative log likelihoods. */
public final class Losses {
    private Losses() {}

    /** Of one choice along the last axis. A row of targets that are all zero adds nothing. */
    public static NDArray choice(NDArray logits, NDArray targets) {
        return logits.logSoftmax(-1).mul(targets).sum().neg();
    }

    /** The same for [rows, choices], and each row's right one. */
    public static NDArray choice(Pass pass, NDArray logits, List<Integer> right) {
        int choices = (int) logits.size(1);
        float[] targets = new float[right.size() * choices];
        for (int i = 0; i < right.size(); i++) {
            targets[i * choices + right.get(i)] = 1;
        }
        return choice(logits, pass.floats(targets, right.size(), choices));
    }

    /** Of independent yes-or-no decisions. */
    public static NDArray decisions(NDArray logits, NDArray targets) {
        return Activation.softPlus(logits).sub(logits.mul(targets)).sum();
    }
}

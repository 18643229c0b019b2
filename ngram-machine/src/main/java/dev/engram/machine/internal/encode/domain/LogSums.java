package dev.engram.machine.internal.encode.domain;

import ai.djl.ndarray.NDArray;

/** The log of a sum of exponentials, without overflow. */
final class LogSums {
    private LogSums() {}

    /** Along the columns: from [rows, columns] to [rows]. */
    static NDArray of(NDArray logits) {
        NDArray greatest = logits.max(new int[] {1}, true).stopGradient();
        return logits.sub(greatest).exp().sum(new int[] {1}).log().add(greatest.squeeze(1));
    }
}

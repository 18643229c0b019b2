package dev.engram.machine.internal.programmer;

import ai.djl.ndarray.NDArray;
import dev.engram.machine.internal.nn.Pass;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One question's programs in a batch of Memory Augmented Policy Optimization. Its expected reward is split in two: that
 * inside its buffer, whose programs weigh w in all, and that outside it, which one sample estimates at the weight 1 − w.
 * The weight w is the buffer's probability, clipped from below so that the buffer teaches even while the policy finds
 * it improbable. Buffers are small, so the sum over each is exact where the authors draw one of its programs.
 *
 * @param discovered whether the buffer, which ends before {@code to}, is followed by a new rewarded sample
 */
public record Share(int from, int to, boolean discovered) {
    /** The mean over the questions of their programs' log probabilities, each at its weight. It is to be made greater. */
    public static NDArray objective(Pass pass, NDArray logProbabilities, List<Share> shares, double leastWeight) {
        float[] logs = logProbabilities.toFloatArray();
        float[] weighting = new float[logs.length];
        for (Share share : shares) {
            double mass = share.mass(logs);
            double inside = share.from == share.to ? 0 : Math.max(leastWeight, mass);
            for (int i = share.from; i < share.to; i++) {
                weighting[i] = (float) (inside * Math.exp(logs[i]) / mass);
            }
            if (share.discovered) {
                weighting[share.to] = (float) (1 - inside);
            }
        }
        return logProbabilities
                .mul(pass.floats(weighting, weighting.length))
                .sum()
                .div(pass.number(shares.size()));
    }

    /** The buffer's probability. */
    public double mass(float[] logProbabilities) {
        return Math.max(
                Double.MIN_NORMAL,
                IntStream.range(from, to)
                        .mapToDouble(i -> Math.exp(logProbabilities[i]))
                        .sum());
    }
}

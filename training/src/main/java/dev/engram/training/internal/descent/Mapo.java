package dev.engram.training.internal.descent;

import ai.djl.ndarray.NDArray;
import dev.engram.machine.internal.layers.Pass;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One batch of Memory Augmented Policy Optimization (Liang et al. 2018), for programs of any kind. A question's expected reward is split in
 * two: that inside its buffer, whose programs weigh w in all, and that outside it, which one sample estimates at the weight 1 − w. The weight
 * w is the buffer's probability, clipped from below so that the buffer teaches even while the policy finds it improbable. Buffers are small,
 * so the sum over each is exact where the authors draw one of its programs.
 */
public final class Mapo<P> {
    private static final double LEAST_WEIGHT = 0.1;

    private final List<List<P>> programs = new ArrayList<>();
    private final List<Integer> buffered = new ArrayList<>();

    /**
     * Adds a question.
     *
     * @param discovered its sample; or null if that is in the buffer, and so is rejected, or has no reward, and so no gradient
     */
    public void add(List<P> buffer, @Nullable P discovered) {
        programs.add(
                Stream.concat(buffer.stream(), Stream.ofNullable(discovered)).toList());
        buffered.add(buffer.size());
    }

    /** For each question, those whose log probabilities {@link #objective} needs. */
    public List<List<P>> programs() {
        return programs;
    }

    /** The mean over the questions of their programs' log probabilities, each at its weight. It is to be made greater. */
    public NDArray objective(Pass pass, NDArray logProbabilities) {
        float[] logs = logProbabilities.toFloatArray();
        float[] weighting = new float[logs.length];
        int from = 0;
        for (int question = 0; question < programs.size(); question++) {
            int to = from + buffered.get(question);
            int end = from + programs.get(question).size();
            double mass = mass(logs, from, to);
            double inside = from == to ? 0 : Math.max(LEAST_WEIGHT, mass);
            for (int i = from; i < end; i++) {
                weighting[i] = (float) (i < to ? inside * Math.exp(logs[i]) / mass : 1 - inside);
            }
            from = end;
        }
        return logProbabilities
                .mul(pass.floats(weighting, weighting.length))
                .sum()
                .div(pass.number(programs.size()));
    }

    /** The probability of a run of programs. */
    public static double mass(float[] logProbabilities, int from, int to) {
        return Math.max(
                Double.MIN_NORMAL,
                IntStream.range(from, to)
                        .mapToDouble(i -> Math.exp(logProbabilities[i]))
                        .sum());
    }
}

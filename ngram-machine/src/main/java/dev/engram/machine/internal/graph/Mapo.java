package dev.engram.machine.internal.graph;

import ai.djl.ndarray.NDArray;
import dev.engram.machine.internal.nn.Descent;
import dev.engram.machine.internal.nn.Noise;
import dev.engram.machine.internal.nn.Pass;
import dev.engram.machine.internal.nn.Rows;
import dev.engram.machine.internal.nn.Weights;
import dev.engram.machine.internal.programmer.Attempt;
import dev.engram.machine.internal.programmer.Lexicon;
import dev.engram.machine.internal.programmer.Replay;
import dev.engram.machine.internal.programmer.Sampling;
import dev.engram.machine.internal.programmer.Scope;
import dev.engram.machine.internal.programmer.Share;
import dev.engram.machine.internal.programmer.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Teaches the programmer for triples by Memory Augmented Policy Optimization, which {@link Share} describes. */
public final class Mapo {
    public static final int BATCH = 24;
    public static final double RATE = 0.003;

    /** The weight of the policy's entropy. */
    public static final double CURIOSITY = 0.01;

    private static final double LEAST_WEIGHT = 0.1;

    private final Weights weights;
    private final Lexicon lexicon;
    private final Scope scope;
    private final Noise noise;
    private final Random random;

    public Mapo(Weights weights, Lexicon lexicon, Scope scope, Noise noise, Random random) {
        this.weights = weights;
        this.lexicon = lexicon;
        this.scope = scope.with(Exploration.BUDGET);
        this.noise = noise;
        this.random = random;
    }

    /** It falls to zero over the second half of the steps. */
    public static double rate(int step, int steps) {
        return RATE * Math.min(1, 2 - 2.0 * step / steps);
    }

    /** One program for each exercise, drawn from the policy. */
    public List<Attempt> sample(List<Exercise> batch) {
        return Sampling.write(
                weights,
                lexicon,
                batch.stream().map(Exercise::question).toList(),
                batch.stream()
                        .map(exercise -> exercise.assist(scope, lexicon.repertoire()))
                        .toList(),
                random);
    }

    /** Takes one step on some exercises. */
    public void step(Descent descent, double rate, List<Exercise> batch) {
        List<Attempt> samples = sample(batch);
        List<Trace> traces = new ArrayList<>();
        List<Share> shares = new ArrayList<>();
        for (int i = 0; i < batch.size(); i++) {
            // A sample from inside the buffer is rejected, and one without a reward has no gradient.
            boolean discovered = batch.get(i).offer(samples.get(i));
            List<Trace> buffer = batch.get(i).buffer();
            shares.add(new Share(traces.size(), traces.size() + buffer.size() - (discovered ? 1 : 0), discovered));
            traces.addAll(buffer);
        }
        descent.step(rate, pass -> loss(pass, traces, shares));
    }

    /** Leaves each exercise with one program: of those that do best on its wording, the one that the policy prefers. */
    void settle(List<Study> studies) {
        for (Study study : studies) {
            for (Exercise exercise : study.exercises()) {
                List<Trace> soundest = exercise.soundest();
                exercise.settleOn(soundest.size() == 1 ? soundest.get(0) : mostProbable(soundest));
            }
        }
    }

    private Trace mostProbable(List<Trace> traces) {
        try (Pass pass = weights.newPass()) {
            float[] logs = new Replay(pass, lexicon, traces, Noise.NONE)
                    .logProbabilities()
                    .toFloatArray();
            return traces.get(Rows.argMax(logs, 0, logs.length));
        }
    }

    private NDArray loss(Pass pass, List<Trace> traces, List<Share> shares) {
        Replay replay = new Replay(pass, lexicon, traces, noise);
        return Share.objective(pass, replay.logProbabilities(), shares, LEAST_WEIGHT)
                .add(replay.entropy().mul(pass.number(CURIOSITY / traces.size())))
                .neg();
    }
}

package dev.engram.training.internal.programmer;

import dev.engram.machine.internal.layers.Noise;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.model.SavedNetwork;
import dev.engram.machine.internal.plan.programmer.Lexicon;
import dev.engram.machine.internal.plan.programmer.Trace;
import dev.engram.training.internal.descent.Descent;
import java.util.List;
import java.util.function.Supplier;

/** Teaches a programmer programs that are known to be right, and how sure to be of each token. */
public final class Imitation {
    private Imitation() {}

    /** Takes some steps, each on a batch of traces, and returns the programmer. */
    public static SavedNetwork teach(
            Weights weights, Lexicon lexicon, Supplier<List<Trace>> batches, Noise noise, int steps, double rate) {
        new Descent(weights, 5, name -> 1).anneal(steps, rate, pass -> {
            List<Trace> batch = batches.get();
            return new TraceScores(pass, lexicon, batch, noise).miscalibration().div(pass.number(batch.size()));
        });
        return new SavedNetwork(lexicon.words().words(), weights.toHalfBytes());
    }
}

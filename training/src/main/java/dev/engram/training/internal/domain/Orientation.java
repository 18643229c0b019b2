package dev.engram.training.internal.domain;

import ai.djl.ndarray.NDArray;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Vocabulary;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.plan.domain.FrameNetwork;
import dev.engram.training.internal.descent.Descent;
import dev.engram.training.internal.domain.Grounding.Readings;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Gives each pair one direction. A sentence that spells both names supports either, but questions that are worded alike
 * must agree, so this maximises Σ log Σ P(direction | frame) × support(direction).
 */
final class Orientation {
    private static final int STEPS = 120;
    private static final int BATCH = 64;
    private static final double RATE = 0.02;

    private Orientation() {}

    static List<DomainLesson> choose(List<Readings> pairs, Vocabulary features, SplittableRandom random) {
        try (Weights weights = Weights.learnable(random.nextLong())) {
            Draws<Readings> batches = new Draws<>(pairs, BATCH, random);
            new Descent(weights).anneal(STEPS, RATE, pass -> {
                List<Readings> batch = batches.next();
                return supported(pass, features, batch)
                        .sum(new int[] {1})
                        .add(1e-6)
                        .log()
                        .sum()
                        .neg();
            });
            return pairs.stream().map(pair -> choose(pair, weights, features)).toList();
        }
    }

    private static DomainLesson choose(Readings pair, Weights weights, Vocabulary features) {
        if (pair.forward().support() == 0 || pair.backward().support() == 0) {
            return pair.forward().support() == 0 ? pair.backward() : pair.forward();
        }
        try (Pass pass = weights.newPass()) {
            float[] joint = supported(pass, features, List.of(pair)).toFloatArray();
            return joint[0] >= joint[1] ? pair.forward() : pair.backward();
        }
    }

    /** P(direction | frame) × support: [pairs, 2]. */
    private static NDArray supported(Pass pass, Vocabulary features, List<Readings> pairs) {
        float[] support = new float[2 * pairs.size()];
        for (int i = 0; i < pairs.size(); i++) {
            Readings pair = pairs.get(i);
            support[2 * i] = (float) (pair.forward().support() / pair.support());
            support[2 * i + 1] = (float) (pair.backward().support() / pair.support());
        }
        List<List<String>> frames =
                pairs.stream().map(pair -> pair.forward().frame()).toList();
        return FrameNetwork.read(pass, features, 1, frames)
                .directions()
                .softmax(1)
                .mul(pass.floats(support, pairs.size(), 2));
    }
}

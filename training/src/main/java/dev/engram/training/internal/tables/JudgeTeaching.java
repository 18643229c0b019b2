package dev.engram.training.internal.tables;

import ai.djl.ndarray.NDArray;
import dev.engram.machine.internal.layers.Batches;
import dev.engram.machine.internal.layers.Noise;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.plan.tables.AnswerJudge;
import dev.engram.training.internal.descent.Descent;
import dev.engram.training.internal.descent.Losses;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** Teaches the {@link AnswerJudge} from held-out questions, from the same questions put to the wrong tables, and from those that have no answer. */
final class JudgeTeaching {
    private static final int BATCH = 64;
    private static final int LEAST_STEPS = 300;

    private JudgeTeaching() {}

    record Verdict(AnswerJudge.Case shown, boolean right) {}

    static byte[] teach(List<Verdict> verdicts, Random random) {
        int passes = Math.max(6, LEAST_STEPS * BATCH / verdicts.size());
        List<List<Verdict>> lots = Batches.shuffled(verdicts, BATCH, passes, random);
        Iterator<List<Verdict>> batches = lots.iterator();
        Noise noise = new Noise(0, 0.3, new SplittableRandom(random.nextLong()));
        try (Weights weights = Weights.learnable(random.nextLong())) {
            new Descent(weights, 5, name -> name.startsWith("sense") ? 0.1 : 1).anneal(lots.size(), 0.01, pass -> {
                List<Verdict> batch = batches.next();
                NDArray targets = pass.matrix(
                        batch.stream()
                                .map(verdict -> new float[] {verdict.right ? 1 : 0})
                                .toList(),
                        1);
                return Losses.decisions(
                                AnswerJudge.logits(
                                        pass, batch.stream().map(Verdict::shown).toList(), noise),
                                targets)
                        .div(pass.number(batch.size()));
            });
            return weights.toHalfBytes();
        }
    }
}

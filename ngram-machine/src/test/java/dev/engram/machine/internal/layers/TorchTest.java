package dev.engram.machine.internal.layers;

import static org.assertj.core.api.Assertions.assertThat;

import ai.djl.ndarray.NDArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TorchTest {
    @Test
    void aFactorSurvivesACollectionBeforeTheBackwardPass() {
        try (Weights weights = Weights.learnable(1)) {
            NDArray weight = weights.put("weight", new float[] {1}, 1);
            try (Pass pass = weights.newPass()) {
                Torch.differentiate(() -> {
                    NDArray loss = pass.floats(new float[] {1}, 1)
                            .mul(weight)
                            .mul(pass.number(3))
                            .sum();
                    System.gc();
                    IntStream.range(0, 10_000).forEach(i -> pass.number(7));
                    return loss;
                });
            }
            assertThat(weight.getGradient().toFloatArray()).containsExactly(3);
        }
    }
}

package dev.engram.training.internal.english.verifier;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Rows;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.networks.Backend;
import dev.engram.machine.internal.networks.Safetensors;
import dev.engram.machine.internal.networks.VerifierNetwork;
import dev.engram.training.internal.descent.Descent;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class AdaptedNetworkTest {
    /** The published network takes each of these for another bearing. */
    private static final List<Lesson> LESSONS = List.of(
            new Lesson("Ada fires the kiln.", "Who fires the kiln?", "Ada", Set.of(Bearing.ADDS)),
            new Lesson(
                    "The wheel, which Bo bought in Hull last spring, is not for sale.",
                    "Is the wheel for sale?",
                    null,
                    Set.of(Bearing.AFFIRMS)));

    @Test
    void whatAnAdapterLearnsIsWhatTheServedNetworkSays() throws IOException {
        try (AdaptedNetwork network = new AdaptedNetwork();
                Weights adapter = network.start(1)) {
            new Descent(adapter).run(0, 15, step -> 1e-3, step -> pass -> network.loss(pass, LESSONS));
            VerifierNetwork served = new VerifierNetwork(new Safetensors(adapter.toBytes()));

            for (Lesson lesson : LESSONS) {
                try (Pass pass = adapter.newPass()) {
                    long[] pair = VerifierNetwork.pieces(lesson.text(), lesson.statement());
                    float[] logits = served.judge(List.of(pair), Backend.CPU).get(0);
                    assertThat(served.judge(List.of(pair, pair), Backend.LIKE_A_GPU)
                                    .get(1))
                            .containsExactly(logits, within(0.6f));

                    assertThat(logits)
                            .containsExactly(
                                    network.logits(pass, List.of(lesson)).toFloatArray(), within(0.6f));
                    assertThat(lesson.bearings())
                            .contains(List.of(Bearing.values()).get(Rows.argMax(logits, 0, logits.length)));
                }
            }
        }
    }

    @Test
    void theWrittenLessonsHaveEveryBearingAndNamesForTheirPronouns() throws IOException {
        List<Lesson> lessons = WrittenLessons.read();

        assertThat(lessons).flatMap(Lesson::bearings).contains(Bearing.values());
        assertThat(lessons).map(Lesson::text).contains("Ayumi: Ayumi don't eat pork, never have.");
    }
}

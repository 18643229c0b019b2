package dev.engram.machine.internal.encode.domain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.engram.index.internal.facts.Setting;
import dev.engram.machine.internal.encode.domain.FactNetwork.Pointer;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Vocabulary;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.model.Narrative;
import dev.engram.machine.internal.model.Span;
import java.util.List;
import org.junit.jupiter.api.Test;

class FactNetworkTest {
    @Test
    void trainingAndServingAgreeOnEachSubjectsProbability() {
        Narrative document = new Narrative(
                List.of("Ann Lee met Bob, and Ann Lee left.", "She returned."),
                null,
                List.of(new Setting("Visits", null, null), Setting.NONE));
        Block block = Block.tight(Line.of(document, List.of(Referent.TITLE), false));
        List<Pointer> pointers = List.of(
                new Pointer(0, 3, new Subject(null, List.of(new Span(0, 1), new Span(6, 7)))),
                new Pointer(0, Block.EDGE, Subject.of(Referent.TITLE)),
                new Pointer(1, 1, Subject.of(Referent.TOPIC)));

        try (Weights weights = Weights.learnable(1);
                Pass pass = weights.newPass()) {
            EncoderShape shape = new EncoderShape(new Vocabulary(List.of("met")), 3, 2);
            FactNetwork network = new FactNetwork(pass, shape, block, Dropout.NONE);
            float[] trained = network.logSubjects(pointers).toFloatArray();
            for (int i = 0; i < trained.length; i++) {
                Pointer pointer = pointers.get(i);
                double served = network.subjects().probability(pointer.line(), pointer.from(), pointer.subject());
                assertThat(Math.log(served)).isCloseTo(trained[i], within(1e-4));
            }
        }
    }
}

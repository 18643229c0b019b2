package dev.engram.training.internal.english;

import static org.assertj.core.api.Assertions.assertThat;

import ai.djl.ndarray.NDArray;
import dev.engram.machine.internal.encode.prose.ClauseNetwork;
import dev.engram.machine.internal.encode.prose.Pieces;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.networks.Backend;
import dev.engram.machine.internal.networks.Safetensors;
import dev.engram.machine.internal.questions.QuestionNetwork;
import dev.engram.training.internal.english.facts.LearningClauses;
import dev.engram.training.internal.english.questions.LearningQuestions;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.lucene.util.VectorUtil;
import org.junit.jupiter.api.Test;

/** These networks learn on PyTorch and serve on ONNX Runtime, so each is written twice. */
class ServedAsTaughtTest {
    /** The first two have one length, and so share a GPU's call. */
    private static final List<Pieces> TEXTS = Stream.of(
                    "Ada fires the kiln.", "Bo glazes a jug.", "Who, in 2019, sold Hull's unglazed pots?", "Clay")
            .map(Pieces::new)
            .toList();

    @Test
    void theEncoderMarksAndLabelsAlikeOnEachBackend() throws IOException {
        List<List<Integer>> predicates = List.of(List.of(1), List.of(1, 3), List.of(5), List.of());
        try (Weights weights = LearningClauses.TRANSFORMER.start(1);
                Pass pass = weights.newPass()) {
            LearningClauses taught = new LearningClauses(pass, TEXTS);
            float[] marks = taught.marks().toFloatArray();
            float[] roles = taught.roles(predicates).toFloatArray();

            for (Backend backend : List.of(Backend.CPU, Backend.LIKE_A_GPU)) {
                try (ClauseNetwork served = new ClauseNetwork(new Safetensors(weights.toHalfBytes()), backend)) {
                    List<ClauseNetwork.Reading> readings = served.read(TEXTS);

                    assertAlike(readings.stream().map(ClauseNetwork.Reading::marks), marks);
                    assertAlike(served.roles(readings, predicates).stream(), roles);
                }
            }
        }
    }

    @Test
    void theDecomposerGivesAllOfItsOutputsAlike() throws IOException {
        try (Weights weights = LearningQuestions.TRANSFORMER.start(1);
                Pass pass = weights.newPass()) {
            LearningQuestions taught = new LearningQuestions(pass, TEXTS);
            Map<Function<QuestionNetwork.Reading, float[]>, NDArray> outputs = Map.of(
                    QuestionNetwork.Reading::kinds, taught.kinds(),
                    QuestionNetwork.Reading::tags, taught.tags(),
                    QuestionNetwork.Reading::words, taught.words(),
                    QuestionNetwork.Reading::wording, taught.wordings().concat(taught.ends(), 1),
                    QuestionNetwork.Reading::ends, taught.ends());
            Safetensors saved = new Safetensors(weights.toHalfBytes());

            List<QuestionNetwork.Reading> readings =
                    TEXTS.stream().map(new QuestionNetwork(() -> saved)::read).toList();

            outputs.forEach((output, expected) -> assertAlike(readings.stream().map(output), expected.toFloatArray()));
        }
    }

    private static void assertAlike(Stream<float[]> served, float[] taught) {
        FloatBuffer joined = FloatBuffer.allocate(taught.length);
        served.forEach(joined::put);
        assertThat(joined.remaining()).isZero();
        assertThat(VectorUtil.cosine(joined.array(), taught)).isGreaterThan(0.99f);
    }
}

package dev.engram.machine.internal.networks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.index.internal.passages.Vector;
import java.util.List;
import org.apache.lucene.util.VectorUtil;
import org.junit.jupiter.api.Test;

class EmbedderTest {
    private static final List<String> TEXTS =
            List.of("Oar", "Who rowed the boat across the lake?", "The tide turned at noon. ".repeat(80));

    @Test
    void theFusedGraphGivesWhatThePublishedOneDoes() {
        OnnxNetwork published =
                new OnnxNetwork((backend, folder) -> NetworkFolder.current().require(PinnedFile.MINI_LM));

        for (String text : TEXTS) {
            float[] states = published
                    .run(CrossEncoder.inputs(PieceTokenizer.encode(text)))
                    .get(0);
            float[] sum = new float[Vector.WIDTH];
            for (int i = 0; i < states.length; i++) {
                sum[i % Vector.WIDTH] += states[i];
            }

            assertThat(VectorUtil.cosine(Embedder.states(text), sum)).isGreaterThan(0.99f);
        }
    }

    /** Or an answer would depend on how busy its replica is. */
    @Test
    void aVectorIsTheSameOnAnyNumberOfThreads() {
        for (String text : TEXTS) {
            assertThat(Embedder.embedAtOnce(PieceTokenizer.encode(text).getIds()))
                    .isEqualTo(Vector.toward(Embedder.states(text)));
        }
    }
}

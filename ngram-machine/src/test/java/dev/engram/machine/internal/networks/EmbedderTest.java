package dev.engram.machine.internal.networks;

import static org.assertj.core.api.Assertions.assertThat;

import ai.djl.huggingface.tokenizers.Encoding;
import dev.engram.index.internal.passages.Vector;
import java.util.List;
import java.util.Map;
import org.apache.lucene.util.VectorUtil;
import org.junit.jupiter.api.Test;

class EmbedderTest {
    private static final List<String> TEXTS =
            List.of("Oar", "Who rowed the boat across the lake?", "The tide turned at noon. ".repeat(80));

    @Test
    void theFusedGraphGivesWhatThePublishedOneDoes() {
        OnnxNetwork published = new OnnxNetwork(PinnedFile.MINI_LM::read, 1);
        for (String text : TEXTS) {
            Encoding input = PieceTokenizer.encode(text);
            float[] states = published.run(Map.of(
                    "input_ids",
                    input.getIds(),
                    "attention_mask",
                    input.getAttentionMask(),
                    "token_type_ids",
                    input.getTypeIds()));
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
            assertThat(Embedder.embedAtOnce(text)).isPresent().isEqualTo(Embedder.embed(text));
        }
    }
}

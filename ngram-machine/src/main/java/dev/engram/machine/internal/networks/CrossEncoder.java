package dev.engram.machine.internal.networks;

import ai.djl.huggingface.tokenizers.Encoding;
import java.util.List;
import java.util.Map;

/** Reads a question and a passage together. Safe for many threads. */
public final class CrossEncoder {
    /** Its published graph is of 8 bits, so it runs on the processors whatever the backend. */
    private static final OnnxNetwork NETWORK =
            new OnnxNetwork((backend, folder) -> NetworkFolder.current().require(PinnedFile.RERANKER));

    private CrossEncoder() {}

    /** For each passage, the logit of its bearing on the question. It shares them among the processors. */
    public static double[] scores(String question, List<String> passages) {
        return Teamwork.map(passages, passage -> NETWORK.run(inputs(PieceTokenizer.encode(question, passage)))).stream()
                .mapToDouble(outputs -> outputs.get(0)[0])
                .toArray();
    }

    static Map<String, Tensor> inputs(Encoding text) {
        int pieces = text.getIds().length;
        return Map.of(
                "input_ids", Tensor.of(text.getIds(), 1, pieces),
                "attention_mask", Tensor.of(text.getAttentionMask(), 1, pieces),
                "token_type_ids", Tensor.of(text.getTypeIds(), 1, pieces));
    }
}

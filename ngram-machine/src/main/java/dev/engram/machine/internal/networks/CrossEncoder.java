package dev.engram.machine.internal.networks;

import java.util.List;
import java.util.Map;

/** Reads a question and a passage together. Safe for many threads. */
public final class CrossEncoder {
    private static final Lazy<OnnxNetwork> NETWORK = new Lazy<>(() -> new OnnxNetwork(PinnedFile.RERANKER::read, 1));

    private CrossEncoder() {}

    /** For each passage, the logit of its bearing on the question. It shares them among the processors. */
    public static double[] scores(String question, List<String> passages) {
        OnnxNetwork network = NETWORK.get();
        return passages.parallelStream()
                .map(passage -> PieceTokenizer.encode(question, passage))
                .mapToDouble(pair -> network.run(Map.of(
                        "input_ids",
                        pair.getIds(),
                        "attention_mask",
                        pair.getAttentionMask(),
                        "token_type_ids",
                        pair.getTypeIds()))[0])
                .toArray();
    }
}

package dev.engram.machine.internal.networks;

import java.util.List;

/** Reads a question and a passage together. Safe for many threads. */
public final class CrossEncoder {
    private static final Lazy<OnnxNetwork> NETWORK = new Lazy<>(() -> new OnnxNetwork(PinnedFile.RERANKER, 1));

    private CrossEncoder() {}

    /** For each passage, the logit of its bearing on the question. It shares them among the processors. */
    public static double[] scores(String question, List<String> passages) {
        OnnxNetwork network = NETWORK.get();
        return passages.parallelStream()
                .mapToDouble(passage -> network.run(PieceTokenizer.encode(question, passage))[0])
                .toArray();
    }
}

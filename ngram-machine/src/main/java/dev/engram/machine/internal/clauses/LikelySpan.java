package dev.engram.machine.internal.clauses;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import dev.engram.machine.internal.nn.Pass;
import dev.engram.machine.internal.nn.TextStates;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Some tokens of a sentence that a question might ask for. The last is included. */
record LikelySpan(int first, int last, double probability) {
    private static final double LEAST = 0.008;

    /**
     * For each sentence, its likely spans, the likeliest first. They are chosen on the device.
     *
     * @param logits as {@link ClauseNetwork#details()} gives them
     */
    static List<List<LikelySpan>> choose(Pass pass, NDArray logits, List<Pieces> sentences) {
        int width = ClauseNetwork.LONGEST_DETAIL;
        int longest = sentences.stream().mapToInt(Pieces::tokens).max().orElseThrow();
        long[] rows = new long[sentences.size() * longest];
        Arrays.fill(rows, logits.size(0));
        for (int i = 0, row = 0; i < sentences.size(); i++) {
            for (int token = 0; token < sentences.get(i).tokens(); token++) {
                rows[i * longest + token] = row++;
            }
        }
        float[] padding = new float[width];
        Arrays.fill(padding, TextStates.NEVER);
        NDArray padded = pass.rows(logits.concat(pass.floats(padding, 1, width)), pass.indices(rows, rows.length))
                .reshape(sentences.size(), -1);
        // In doubles, so that how much padding the sum runs over does not show in the result.
        int most = (int) Math.min(1 / LEAST, longest * width);
        NDList best = pass.widen(padded).softmax(1).topK(most, 1);
        double[] chances = best.get(0).toDoubleArray();
        long[] spans = best.get(1).toLongArray();
        return IntStream.range(0, sentences.size())
                .mapToObj(i -> IntStream.range(i * most, (i + 1) * most)
                        .takeWhile(at -> chances[at] >= LEAST)
                        .mapToObj(at -> new LikelySpan(
                                (int) spans[at] / width, (int) (spans[at] / width + spans[at] % width), chances[at]))
                        .toList())
                .toList();
    }
}

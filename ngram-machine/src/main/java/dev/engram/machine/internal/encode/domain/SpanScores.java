package dev.engram.machine.internal.encode.domain;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import dev.engram.machine.internal.layers.Pass;
import java.util.stream.LongStream;

/** Scores every span of a block: start + end + the sum of its insides + a bias for its length. */
public final class SpanScores {
    private SpanScores() {}

    /**
     * Entry (row, k, channel) scores the span of k + 1 tokens that starts at that row. Entries of spans that would
     * leave their line mean nothing.
     *
     * @param terms [rows, 3, channels]: each token's score as a start, an end and an inside
     * @return [rows, longest, channels]
     */
    public static NDArray of(Pass pass, Block block, NDArray terms, int longest) {
        int channels = (int) terms.getShape().tail();
        NDArray lasts = pass.indices(block.window(longest, (token, column) -> token + column), block.rows(), longest);
        NDArray lengths = pass.indices(LongStream.range(0, longest).toArray(), longest);
        NDList parts = terms.split(3, 1);
        return pass.rows(parts.get(2).squeeze(1), lasts)
                .cumSum(1)
                .add(pass.rows(parts.get(1).squeeze(1), lasts))
                .add(parts.get(0))
                .add(pass.embed("lengths", lengths, longest, channels, 0));
    }
}

package dev.engram.training.internal.stories.explore;

import ai.djl.ndarray.NDArray;

/**
 * The executor's {@code latest} step, taken exactly over all stores. Sentences are encoded independently, so the chance
 * that a sentence is the latest match is its own chance to match, times the chance that no later one does.
 *
 * <p>Shapes name B stories, N sentences <em>newest first</em>, C slots and V symbols of a story. All are doubles. With hard choices the
 * result is the executor's, except that walking back is barred by sentence and not by tuple, which differs only where a
 * story repeats a tuple.
 */
final class Expectation {
    /** Keeps the chance of passing a sentence above zero: 80 of them multiply to 1e-240, which a double holds. */
    private static final double SUREST_MATCH = 0.999;

    private final NDArray pairs;
    private final NDArray symbols;
    private final NDArray ends;

    /**
     * Where a step arrived.
     *
     * @param slots [B, N, C]: the chance of arriving at each slot
     * @param values [B, N, V]: the chance of arriving, by each sentence, at each symbol
     */
    record Arrival(NDArray slots, NDArray values) {}

    /**
     * @param pairs [B, N, C, C]: the chance that a sentence's symbols are at an earlier and a later slot
     * @param symbols [B, N, C, V]: the symbol at each slot
     * @param ends [B, N, 1]: the chance that a sentence's fact is an ending
     */
    Expectation(NDArray pairs, NDArray symbols, NDArray ends) {
        this.pairs = pairs;
        this.symbols = symbols;
        this.ends = ends;
    }

    /**
     * @param name [B, 1, V]
     * @param matches [B, N, 2]: the chance that the step crosses a sentence to its later symbol, and to its earlier one
     */
    Arrival first(NDArray name, NDArray matches) {
        NDArray edges = edges(matches);
        NDArray passed = logPass(edges);
        return arrive(passed.cumSum(1).sub(passed).exp().mul(name), edges);
    }

    /** @param values [B, N, V]: those of the step before */
    Arrival next(NDArray values, NDArray matches) {
        NDArray edges = edges(matches);
        NDArray passed = logPass(edges);
        NDArray passedThrough = passed.cumSum(1);
        NDArray past = values.mul(ends);
        NDArray present = values.sub(past);
        // A value that came by an older sentence has yet to meet its own. One that came by a newer sentence has passed
        // it freely, and if that was an ending, it has passed every sentence newer than that freely too.
        NDArray fromOlder = present.sum(new int[] {1}, true).sub(present.cumSum(1));
        NDArray freed =
                present.mul(passed.neg().exp()).add(past.mul(passedThrough.neg().exp()));
        NDArray fromNewer = shiftOlder(freed).cumSum(1);
        return arrive(passedThrough.sub(passed).exp().mul(fromOlder.add(fromNewer)), edges);
    }

    /** [B, V]: a value that was reached by an ending is no answer. */
    NDArray answers(NDArray values) {
        return values.sub(values.mul(ends)).sum(new int[] {1});
    }

    /** Gives each sentence the row of the next newer one, and the newest zeros. */
    private static NDArray shiftOlder(NDArray rows) {
        return rows.get(":, :1").zerosLike().concat(rows.get(":, :-1"), 1);
    }

    /** [B, N, C, C]: from a slot to a slot. */
    private NDArray edges(NDArray matches) {
        NDArray toLater = matches.get(":, :, :1").expandDims(3);
        NDArray toEarlier = matches.get(":, :, 1:").expandDims(3);
        return pairs.mul(toLater).add(pairs.swapAxes(2, 3).mul(toEarlier));
    }

    /** [B, N, V]: the log of the chance that a sentence does not match a symbol. */
    private NDArray logPass(NDArray edges) {
        NDArray matching =
                edges.sum(new int[] {3}).expandDims(2).matMul(symbols).squeeze(2);
        // The factor must outlive the backward pass: see Pass.number.
        return matching.clip(0, 1)
                .mul(matching.getManager().create(-SUREST_MATCH))
                .add(1)
                .log();
    }

    /** @param reach [B, N, V]: the chance that the search for a symbol gets as far as a sentence */
    private Arrival arrive(NDArray reach, NDArray edges) {
        NDArray atSlots = reach.expandDims(2).matMul(symbols.swapAxes(2, 3));
        NDArray slots = atSlots.matMul(edges);
        return new Arrival(slots.squeeze(2), slots.matMul(symbols).squeeze(2));
    }
}

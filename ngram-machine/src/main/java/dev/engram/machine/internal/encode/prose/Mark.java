package dev.engram.machine.internal.encode.prose;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import ai.djl.nn.Activation;
import dev.engram.machine.internal.layers.Pass;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What the network says of one token.
 *
 * @param predicate the probability that it is one
 * @param person the probability that a phrase which starts with it is a person
 */
record Mark(double predicate, double person, Mood mood, Reference reference) {
    private static final List<Mood> MOODS = List.of(Mood.values());
    private static final List<Reference> REFERENCES = List.of(Reference.values());

    /** One for each row of {@link ClauseNetwork#marks()}, chosen on the device. */
    static List<Mark> choose(Pass pass, NDArray logits) {
        NDList columns = logits.split(new long[] {ClauseNetwork.REFERENCE, ClauseNetwork.PREDICATE}, 1);
        long[] moods = columns.get(0).argMax(1).toLongArray();
        long[] references = columns.get(1).argMax(1).toLongArray();
        double[] chances = Activation.sigmoid(pass.widen(columns.get(2))).toDoubleArray();
        return IntStream.range(0, moods.length)
                .mapToObj(row -> new Mark(
                        chances[2 * row], chances[2 * row + 1], MOODS.get((int) moods[row]), REFERENCES.get((int)
                                references[row])))
                .toList();
    }
}

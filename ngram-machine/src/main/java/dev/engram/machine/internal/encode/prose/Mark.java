package dev.engram.machine.internal.encode.prose;

import dev.engram.machine.internal.layers.Logistic;
import dev.engram.machine.internal.layers.Rows;
import java.util.List;

/**
 * What the network says of one token.
 *
 * @param predicate the probability that it is one
 * @param person the probability that a phrase which starts with it is a person
 */
record Mark(double predicate, double person, Mood mood, Reference reference) {
    private static final List<Mood> MOODS = List.of(Mood.values());
    private static final List<Reference> REFERENCES = List.of(Reference.values());

    /** Of one token of a {@link ClauseNetwork.Reading}. */
    static Mark of(float[] marks, int token) {
        int row = token * ClauseNetwork.MARKS;
        return new Mark(
                Logistic.of(marks[row + ClauseNetwork.PREDICATE]),
                Logistic.of(marks[row + ClauseNetwork.PERSON]),
                Rows.likeliest(MOODS, marks, row),
                Rows.likeliest(REFERENCES, marks, row + ClauseNetwork.REFERENCE));
    }
}

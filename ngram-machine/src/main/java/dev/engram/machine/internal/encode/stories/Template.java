package dev.engram.machine.internal.encode.stories;

import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * A fact that sentences of one wording state.
 *
 * @param subject the number of its blank, from 0, or {@link #CONTEXT}
 * @param object likewise
 * @param with further blanks, which make a {@linkplain Compound#JOINT joint} subject
 * @param or further blanks, each of which {@linkplain Compound#EITHER may be} the object instead
 */
public record Template(int relation, int subject, int object, boolean ends, List<Integer> with, List<Integer> or) {
    /** In place of a blank: each topic of the sentence before. It counts as earlier than every blank. */
    public static final int CONTEXT = -1;

    public Template(int relation, int subject, int object, boolean ends) {
        this(relation, subject, object, ends, List.of(), List.of());
    }

    public int earlier() {
        return Math.min(subject, object);
    }

    public boolean subjectLast() {
        return subject > object;
    }

    public boolean hasOnlyTwoBlanks() {
        return with.isEmpty() && or.isEmpty();
    }

    public Template in(int otherRelation) {
        return new Template(otherRelation, subject, object, ends, with, or);
    }

    public Template ending() {
        return ending(true);
    }

    public Template ending(boolean whether) {
        return new Template(relation, subject, object, whether, with, or);
    }

    /** The same fact, in a wording whose blanks have other numbers. */
    public Template renumbered(IntUnaryOperator number) {
        return new Template(
                relation,
                number.applyAsInt(subject),
                number.applyAsInt(object),
                ends,
                with.stream().map(number::applyAsInt).toList(),
                or.stream().map(number::applyAsInt).toList());
    }
}

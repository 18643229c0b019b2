package dev.engram.machine.internal.clauses;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the encoder's network finds in one sentence, before its pronouns are resolved.
 *
 * @param details the likeliest first
 */
record Parse(String text, List<Clause> clauses, List<Phrase> details) {
    /**
     * Some words in a row.
     *
     * @param reference what its first word stands for
     * @param rest where that word ends
     * @param person the probability that it names a person, or a group of them
     */
    record Phrase(Range range, double probability, Reference reference, int rest, double person) {}

    /** A predicate with its roles. The relation's words need not stand together. */
    record Clause(
            @Nullable Phrase subject, List<Range> relation, List<Phrase> arguments, Mood mood, double probability) {}
}

package dev.engram.machine.internal.encode.prose;

import java.util.List;

/** What the encoder's network finds in one sentence, before its pronouns are resolved. */
record Parse(String text, List<Clause> clauses) {
    /**
     * Some words in a row.
     *
     * @param reference what its first word stands for
     * @param rest where that word ends
     * @param person the probability that it names a person, or a group of them
     */
    record Phrase(Range range, double probability, Reference reference, int rest, double person) {}

    /** What else is said of a clause, such as when or from whom. Its preposition may be empty. */
    record Qualifier(String preposition, Phrase phrase) {}

    /** A verb or a noun with its roles. Several subjects or objects are the members of a list. */
    record Clause(
            List<Phrase> subjects,
            String relation,
            List<Phrase> objects,
            List<Qualifier> qualifiers,
            Mood mood,
            double probability) {}
}

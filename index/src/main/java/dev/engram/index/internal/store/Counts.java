package dev.engram.index.internal.store;

import dev.engram.index.internal.facts.Note;
import org.jspecify.annotations.Nullable;

/** What a document or a space holds. */
record Counts(long documents, long sentences, long sentencesWithoutFacts, long facts, long givenFacts) {
    static final Counts NONE = new Counts(0, 0, 0, 0, 0);
    static final Counts EMPTY_DOCUMENT = new Counts(1, 0, 0, 0, 0);

    /** A note does not count as a document. */
    Counts of(@Nullable String id) {
        return id != null && Note.is(id) ? minus(EMPTY_DOCUMENT) : this;
    }

    Counts plus(Counts other) {
        return add(other, 1);
    }

    Counts minus(Counts other) {
        return add(other, -1);
    }

    private Counts add(Counts other, int sign) {
        return new Counts(
                documents + sign * other.documents,
                sentences + sign * other.sentences,
                sentencesWithoutFacts + sign * other.sentencesWithoutFacts,
                facts + sign * other.facts,
                givenFacts + sign * other.givenFacts);
    }

    /** The record has two more places, whose numbers mean nothing. */
    RecordWriter writeTo(RecordWriter out) {
        return out.number(documents)
                .number(sentences)
                .number(sentencesWithoutFacts)
                .number(facts)
                .number(givenFacts)
                .number(0)
                .number(0);
    }

    static Counts read(RecordReader in) {
        Counts counts = new Counts(in.number(), in.number(), in.number(), in.number(), in.number());
        in.number();
        in.number();
        return counts;
    }
}

package dev.engram.index.internal.store;

/**
 * What a document or a space holds.
 *
 * @param passages sentences and given facts that have a word
 * @param words the words of those, which BM25 needs for their mean length
 */
record Counts(
        long documents,
        long sentences,
        long sentencesWithoutFacts,
        long facts,
        long givenFacts,
        long passages,
        long words) {
    static final Counts NONE = new Counts(0, 0, 0, 0, 0, 0, 0);
    static final Counts EMPTY_DOCUMENT = new Counts(1, 0, 0, 0, 0, 0, 0);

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
                givenFacts + sign * other.givenFacts,
                passages + sign * other.passages,
                words + sign * other.words);
    }

    RecordWriter writeTo(RecordWriter out) {
        return out.number(documents)
                .number(sentences)
                .number(sentencesWithoutFacts)
                .number(facts)
                .number(givenFacts)
                .number(passages)
                .number(words);
    }

    static Counts read(RecordReader in) {
        return new Counts(in.number(), in.number(), in.number(), in.number(), in.number(), in.number(), in.number());
    }
}

package dev.engram.index.internal.store;

import dev.engram.index.internal.passages.Vector;
import java.util.List;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * What Lucene keeps of a passage besides its terms, so that ranking reads nothing from RocksDB.
 *
 * @param entries how many it takes, from its row's address on
 * @param shown a bit for each of its sentences that is more than a heading
 * @param leads how many of its sentences only lead up to the rest
 * @param strand names the passages that it may have as neighbours, and is 0 if there are none
 */
record PassageRecord(
        int entries,
        int shown,
        int leads,
        int words,
        boolean asks,
        Tie tie,
        long strand,
        @Nullable Vector vector) {
    /** Every passage has this term, and each one with a vector the next. */
    static final String ANY = "#";

    static final String WITH_VECTOR = "#v";

    /** What holds a strand together. */
    enum Tie {
        /** Its passages are of one document, and under one heading. */
        SECTION,
        THREAD,
        /** They have speakers and equal metadata, and are neighbours where they are close in time. */
        CLOSENESS;

        private static final List<Tie> ALL = List.of(values());
    }

    /** The term of the passages of a strand. */
    static String term(long strand) {
        return "#s" + Long.toString(strand, Character.MAX_RADIX);
    }

    byte[] toBytes() {
        RecordWriter out = new RecordWriter()
                .number(entries)
                .number(shown)
                .number(leads)
                .number(words)
                .flag(asks)
                .number(Tie.ALL.indexOf(tie))
                .number(strand);
        return (vector == null ? out : out.bytes(vector.bytes())).toBytes();
    }

    static PassageRecord read(BytesRef bytes) {
        RecordReader in = new RecordReader(bytes);
        return new PassageRecord(
                in.integer(),
                in.integer(),
                in.integer(),
                in.integer(),
                in.flag(),
                Tie.ALL.get(in.integer()),
                in.number(),
                in.hasMore() ? Vector.of(in.bytes(Vector.WIDTH)) : null);
    }
}

package dev.engram.index.internal.store;

import dev.engram.index.Citation;
import dev.engram.index.Fact;
import dev.engram.index.Order;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Attribution;
import dev.engram.index.internal.facts.EntityVersion;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.index.internal.passages.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A piece of a document. The gaps and sentences of its entries, joined, are its text, which is stored nowhere else.
 *
 * @param gap the text between the previous sentence and this one
 * @param wording what the encoder read, if that was not the sentence as it stands
 * @param start where the sentence starts in the whole text, in code points
 * @param place that of its first fact, which is the number of facts before it
 * @param time its own, if it has one apart from its document's
 * @param vector that of the passage which starts with it
 * @param tabled what it holds as a row of a table, if it is one
 */
record Entry(
        Kind kind,
        String gap,
        String sentence,
        @Nullable String wording,
        List<String> headings,
        int start,
        int place,
        @Nullable Long time,
        Attribution attribution,
        @Nullable Vector vector,
        List<Fact> facts,
        @Nullable Tabled tabled) {
    private static final int LONGEST_REPEATED_ID = 64;

    /** Added to the code of the kind if the entry has outer headings, a time, an attribution or a vector. None of format 1 has. */
    private static final int EXTENDED = 4;

    /** The bits that say what an extended entry has. */
    private static final int TIMED = 1;

    private static final int ATTRIBUTED = 2;

    /** Stored by code. */
    enum Kind {
        SENTENCE(0),
        GIVEN_FACT(1),
        /** Only a gap: what follows the last sentence of a text or a part. */
        TAIL(2),
        /** A sentence that is a row of a table. */
        ROW(3);

        private static final List<Kind> BY_CODE = List.of(values());
        private final int code;

        Kind(int code) {
            this.code = code;
        }
    }

    /** An entry, and its document's id if that was repeated in it. */
    record Stored(@Nullable String id, Entry entry) {
        static Stored read(byte[] bytes) {
            RecordReader in = new RecordReader(bytes);
            return new Stored(in.optionalText(), Entry.read(in, true));
        }
    }

    boolean isSentence() {
        return kind == Kind.SENTENCE || kind == Kind.ROW;
    }

    /** The entity that it is a record of, if it is a record. */
    @Nullable
    EntityVersion version() {
        return tabled == null ? null : tabled.row().version();
    }

    /** The nearest one. */
    @Nullable
    String heading() {
        return headings.isEmpty() ? null : headings.get(headings.size() - 1);
    }

    /** That of its first fact. */
    Order order(Header header) {
        Order written = header.order();
        return new Order(time == null ? written.time() : time, written.partition(), written.offset(), place);
    }

    /** What search reads and shows. */
    String passage() {
        if (kind != Kind.GIVEN_FACT) {
            return sentence;
        }
        Tuple tuple = facts.get(0).tuple();
        return tuple.subject().text() + " " + tuple.relation().text() + " "
                + tuple.object().text();
    }

    Citation citation(String document) {
        int end = start + sentence.codePointCount(0, sentence.length());
        return tabled == null
                ? new Citation(document, passage(), start, end)
                : new Citation(
                        document,
                        sentence,
                        start,
                        end,
                        tabled.table(),
                        tabled.row().number());
    }

    Excerpt excerpt(Header header, long address) {
        Order written = order(header);
        IntFunction<Order> order =
                fact -> new Order(written.time(), written.partition(), written.offset(), place + fact);
        List<StoredFact> stored = IntStream.range(0, facts.size())
                .mapToObj(i -> new StoredFact(facts.get(i), order.apply(i), address, version()))
                .toList();
        return new Excerpt(
                citation(header.id()),
                wording == null ? passage() : wording,
                order.apply(0),
                stored,
                header.source(this));
    }

    Counts counts() {
        int sentences = isSentence() ? 1 : 0;
        return new Counts(0, sentences, facts.isEmpty() ? sentences : 0, facts.size(), kind == Kind.GIVEN_FACT ? 1 : 0);
    }

    /** A short id is repeated in each entry, where it compresses well, so that a citation takes one read. */
    byte[] toBytes(@Nullable String id) {
        int has = (time == null ? 0 : TIMED) | (attribution.equals(Attribution.NONE) ? 0 : ATTRIBUTED);
        boolean extended = headings.size() > 1 || has != 0 || vector != null;
        RecordWriter out = new RecordWriter()
                .text(id != null && id.length() <= LONGEST_REPEATED_ID ? id : null)
                .number(kind.code + (extended ? EXTENDED : 0))
                .text(gap)
                .text(sentence)
                .text(wording)
                .text(heading())
                .number(start)
                .number(place);
        if (extended) {
            List<String> outer = headings.subList(0, Math.max(0, headings.size() - 1));
            out.number(outer.size());
            outer.forEach(out::text);
            out.number(has).flag(vector != null);
            if (time != null) {
                out.number(time);
            }
            if ((has & ATTRIBUTED) != 0) {
                out.text(attribution.speaker()).text(attribution.location());
            }
            if (vector != null) {
                out.bytes(vector.bytes());
            }
        }
        if (tabled != null) {
            tabled.writeTo(out, sentence);
            return out.toBytes();
        }
        out.number(facts.size());
        for (Fact fact : facts) {
            Tuple tuple = fact.tuple();
            out.text(tuple.subject().text())
                    .text(tuple.relation().text())
                    .text(tuple.object().text())
                    .flag(fact.ends())
                    .number(distanceFromOne(Float.floatToIntBits(fact.confidence())));
        }
        return out.toBytes();
    }

    static Entry read(byte[] bytes) {
        return Stored.read(bytes).entry();
    }

    /** For reading a table or a passage, which is quicker so. A given fact is still read, since it is the entry's text. */
    static Entry readWithoutFacts(byte[] bytes) {
        RecordReader in = new RecordReader(bytes);
        in.optionalText();
        return read(in, false);
    }

    private static Entry read(RecordReader in, boolean withFacts) {
        int code = in.integer();
        Kind kind = Kind.BY_CODE.get(code % EXTENDED);
        String gap = in.text();
        String sentence = in.text();
        String wording = in.optionalText();
        String heading = in.optionalText();
        int start = in.integer();
        int place = in.integer();
        List<String> headings = new ArrayList<>(1);
        for (int outer = code < EXTENDED ? 0 : in.integer(); outer > 0; outer--) {
            headings.add(in.text());
        }
        if (heading != null) {
            headings.add(heading);
        }
        int has = code >= EXTENDED ? in.integer() : 0;
        boolean hasVector = code >= EXTENDED && in.flag();
        Long time = (has & TIMED) != 0 ? Long.valueOf(in.number()) : null;
        Attribution attribution =
                (has & ATTRIBUTED) != 0 ? new Attribution(in.optionalText(), in.optionalText()) : Attribution.NONE;
        Vector vector = hasVector ? Vector.of(in.bytes(Vector.WIDTH)) : null;
        Tabled tabled = kind == Kind.ROW ? Tabled.read(in, sentence) : null;
        List<Fact> facts =
                !withFacts && kind != Kind.GIVEN_FACT ? List.of() : tabled == null ? readFacts(in) : tabled.facts();
        return new Entry(
                kind, gap, sentence, wording, headings, start, place, time, attribution, vector, facts, tabled);
    }

    static Entry load(Tables tables, long address) {
        return read(tables.require(Table.CONTENTS, Table.key(address)));
    }

    private static List<Fact> readFacts(RecordReader in) {
        int count = in.integer();
        List<Fact> facts = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            facts.add(new Fact(
                    Tuple.of(in.text(), in.text(), in.text()),
                    in.flag(),
                    Float.intBitsToFloat(distanceFromOne(in.integer()))));
        }
        return facts;
    }

    /** Its own inverse. Most confidences are at or near 1, and so take few bytes. */
    private static int distanceFromOne(int bits) {
        return Float.floatToIntBits(1f) - bits;
    }
}

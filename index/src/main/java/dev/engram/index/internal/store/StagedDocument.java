package dev.engram.index.internal.store;

import dev.engram.index.Fact;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Attribution;
import dev.engram.index.internal.facts.Sentence;
import dev.engram.index.internal.facts.TableRow;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A document whose entries are being written, and that has no header yet.
 *
 * @param length of its text so far, in code points
 */
record StagedDocument(long serial, int parts, int entries, int length, Counts counts) {
    static final String TEMPORARY = "temporary/";

    static StagedDocument empty(long serial) {
        return new StagedDocument(serial, 0, 0, 0, Counts.EMPTY_DOCUMENT);
    }

    static String key(Stage stage) {
        return (stage.resumable() ? "resumable/" : TEMPORARY) + stage.name();
    }

    /**
     * Cuts a part into entries, gives the key and value of each to {@code contents}, and returns the longer draft.
     *
     * @param id the document's, which only its last part settles
     */
    StagedDocument append(EncodedDocument part, @Nullable String id, BiConsumer<byte[], byte[]> contents) {
        String text = part.document().text();
        long newLength = (long) length + text.codePointCount(0, text.length());
        List<Entry> cut = cut(part);
        if (newLength > Integer.MAX_VALUE || entries + cut.size() > Address.MAX_ENTRIES) {
            throw new InvalidInputException("\"" + part.document().id() + "\" is past the limit of a document: "
                    + Integer.MAX_VALUE + " characters, and " + Address.MAX_ENTRIES + " sentences and given facts");
        }
        int number = entries;
        Counts total = counts.of(id);
        for (Entry entry : cut) {
            contents.accept(Address.key(serial, ++number), entry.toBytes(id));
            total = total.plus(entry.counts());
        }
        return new StagedDocument(serial, parts + 1, number, (int) newLength, total);
    }

    private List<Entry> cut(EncodedDocument part) {
        String text = part.document().text();
        List<Entry> cut = new ArrayList<>();
        int place = Math.toIntExact(counts.facts());
        int at = 0;
        int point = length;
        for (Sentence sentence : part.sentences()) {
            point += text.codePointCount(at, sentence.start());
            String gap = text.substring(at, sentence.start());
            String words = text.substring(sentence.start(), sentence.end());
            TableRow row = sentence.row();
            Tabled tabled = row == null ? null : Tabled.of(part.document().id(), row);
            List<Fact> facts = tabled == null ? sentence.facts() : tabled.facts();
            cut.add(new Entry(
                    tabled == null ? Entry.Kind.SENTENCE : Entry.Kind.ROW,
                    gap,
                    words,
                    sentence.wording(),
                    sentence.headings(),
                    point,
                    place,
                    sentence.time(),
                    sentence.attribution(),
                    sentence.vector(),
                    facts,
                    tabled));
            point += words.codePointCount(0, words.length());
            place += facts.size();
            at = sentence.end();
        }
        if (at < text.length()) {
            cut.add(new Entry(
                    Entry.Kind.TAIL,
                    text.substring(at),
                    "",
                    null,
                    List.of(),
                    0,
                    place,
                    null,
                    Attribution.NONE,
                    null,
                    List.of(),
                    null));
        }
        for (Tuple given : part.document().facts()) {
            cut.add(new Entry(
                    Entry.Kind.GIVEN_FACT,
                    "",
                    "",
                    null,
                    List.of(),
                    0,
                    place++,
                    null,
                    Attribution.NONE,
                    null,
                    List.of(new Fact(given, false, 1f)),
                    null));
        }
        return cut;
    }

    byte[] toBytes() {
        RecordWriter out =
                new RecordWriter().number(serial).number(parts).number(entries).number(length);
        return counts.writeTo(out).toBytes();
    }

    static StagedDocument read(byte[] bytes) {
        RecordReader in = new RecordReader(bytes);
        return new StagedDocument(in.number(), in.integer(), in.integer(), in.integer(), Counts.read(in));
    }
}

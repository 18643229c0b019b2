package dev.engram.index.internal.store;

import dev.engram.index.Document;
import dev.engram.index.DocumentSummary;
import dev.engram.index.Metadata;
import dev.engram.index.Order;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Sentence;
import dev.engram.index.internal.facts.TableRow;
import dev.engram.index.internal.passages.PassageSource;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A document without its contents. Entries with no header before them are staged, and nothing reads them.
 *
 * @param order that of its first fact
 */
record Header(
        long serial,
        long space,
        String id,
        Order order,
        int entries,
        Counts counts,
        String encoder,
        @Nullable String fingerprint,
        @Nullable String title,
        @Nullable String context,
        @Nullable String speaker,
        @Nullable String thread,
        Metadata metadata) {
    DocumentSummary summary() {
        return new DocumentSummary(
                id,
                title,
                order.time(),
                counts.sentences(),
                counts.facts(),
                encoder,
                fingerprint,
                speaker,
                thread,
                metadata);
    }

    @Nullable
    String speakerOf(Entry entry) {
        return entry.attribution().speakerOr(speaker);
    }

    PassageSource source(Entry entry) {
        return new PassageSource(
                id,
                entry.order(this).time(),
                title,
                entry.headings(),
                entry.attribution().location(),
                speakerOf(entry),
                thread,
                metadata);
    }

    /** The document, or a piece of it, that some entries in a row make up. */
    Document document(List<Entry> contents) {
        StringBuilder text = new StringBuilder();
        List<Sentence> layout = new ArrayList<>();
        List<Tuple> given = new ArrayList<>();
        for (Entry entry : contents) {
            int start = text.append(entry.gap()).length();
            text.append(entry.sentence());
            if (entry.isSentence()) {
                TableRow row = entry.tabled() == null ? null : entry.tabled().row();
                layout.add(new Sentence(
                        start,
                        text.length(),
                        List.of(),
                        entry.headings(),
                        entry.wording(),
                        row,
                        entry.time(),
                        entry.attribution(),
                        null));
            } else if (entry.kind() == Entry.Kind.GIVEN_FACT) {
                given.add(entry.facts().get(0).tuple());
            }
        }
        return new Document(
                id, title, text.toString(), order.time(), context, speaker, thread, metadata, given, layout, null);
    }

    byte[] toBytes() {
        RecordWriter out = new RecordWriter()
                .number(space)
                .text(id)
                .number(order.time())
                .number(order.partition())
                .number(order.offset())
                .number(entries);
        counts.writeTo(out)
                .text(encoder)
                .text(fingerprint)
                .text(title)
                .text(context)
                .text(speaker);
        if (thread != null || !metadata.isEmpty()) {
            out.text(thread).text(metadata.toString());
        }
        return out.toBytes();
    }

    static Header read(long serial, byte[] bytes) {
        RecordReader in = new RecordReader(bytes);
        return new Header(
                serial,
                in.number(),
                in.text(),
                new Order(in.number(), in.integer(), in.number(), 0),
                in.integer(),
                Counts.read(in),
                in.text(),
                in.optionalText(),
                in.optionalText(),
                in.optionalText(),
                in.optionalText(),
                in.hasMore() ? in.optionalText() : null,
                in.hasMore() ? Metadata.stored(in.text()) : Metadata.NONE);
    }

    static Header load(Tables tables, long serial) {
        return read(serial, tables.require(Table.CONTENTS, Address.key(serial, 0)));
    }

    static @Nullable Header find(Tables tables, long space, String id) {
        Version version = Version.read(tables.get(Table.IDS, Table.key(space, id)));
        // Outside a snapshot, the document can be replaced between the two reads.
        byte[] bytes = version.isLive() ? tables.get(Table.CONTENTS, Address.key(version.serial(), 0)) : null;
        return bytes == null ? null : read(version.serial(), bytes);
    }
}

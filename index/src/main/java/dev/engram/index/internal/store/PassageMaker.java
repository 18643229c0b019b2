package dev.engram.index.internal.store;

import dev.engram.index.Order;
import dev.engram.index.internal.passages.Cues;
import dev.engram.index.internal.passages.PassageCutter;
import dev.engram.index.internal.passages.PassageSource;
import dev.engram.index.internal.passages.SearchWords;
import dev.engram.index.internal.passages.Spelling;
import dev.engram.index.internal.passages.Spot;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a document's entries into passages, and those into what Lucene keeps. One thread has it. */
final class PassageMaker {
    /** Lucene adds up a row's frequencies in an {@code int}. Only a row of a table can come near. */
    private static final int MOST_TERMS = 100_000;

    /** @param terms each with {@linkplain Spot#where where} the passage has it */
    record Made(Row row, @Nullable String speaker, Map<String, Integer> terms, PassageRecord record) {}

    private record Placed(long address, Entry entry) {}

    private final PassageCutter<Placed> cutter = new PassageCutter<>();

    /** The last passage, which waits until it is known whether its section goes on. */
    private PassageCutter.@Nullable Cut<Placed> held;

    /** The strand of that passage's section, or 0 if it is the section's first. */
    private long section;

    /** Returns the passages that are complete with this entry. */
    List<Made> add(Header header, long address, Entry entry) {
        List<Made> made = new ArrayList<>(1);
        if (entry.kind() != Entry.Kind.TAIL) {
            cutter.add(new Placed(address, entry), line(entry)).forEach(cut -> follow(header, cut, made));
        }
        if (address == Address.of(header.serial(), header.entries())) {
            cutter.finish().forEach(cut -> follow(header, cut, made));
            follow(header, null, made);
        }
        return made;
    }

    private static PassageCutter.Line line(Entry entry) {
        PassageCutter.Kind kind = entry.kind() == Entry.Kind.GIVEN_FACT
                ? PassageCutter.Kind.ALONE
                : PassageCutter.Kind.of(
                        entry.wording(),
                        entry.tabled() == null ? null : entry.tabled().row());
        return new PassageCutter.Line(
                kind,
                entry.gap(),
                entry.sentence().length(),
                entry.headings(),
                entry.time(),
                entry.attribution(),
                entry.vector() != null);
    }

    private void follow(Header header, PassageCutter.@Nullable Cut<Placed> next, List<Made> made) {
        if (held != null) {
            Entry main = held.main().entry();
            boolean goesOn = next != null
                    && main.kind() == Entry.Kind.SENTENCE
                    && next.main().entry().kind() == Entry.Kind.SENTENCE
                    && next.main().entry().headings().equals(main.headings());
            section = section == 0 && goesOn ? held.main().address() : section;
            made.add(make(header, held));
            section = goesOn ? section : 0;
        }
        held = next;
    }

    private Made make(Header header, PassageCutter.Cut<Placed> cut) {
        Entry main = cut.main().entry();
        Map<String, Integer> terms = new HashMap<>();
        PassageSource.path(header.title(), main.headings()).forEach(name -> addWords(name, Spot.SETTING, terms));
        // A record's text names its fields.
        if (main.tabled() != null && main.version() == null) {
            main.tabled().row().columns().forEach(column -> addWords(column, Spot.SETTING, terms));
        }
        int words = 0;
        int shown = 0;
        boolean asks = false;
        for (int i = 0; i < cut.sentences().size(); i++) {
            Entry entry = cut.sentences().get(i).entry();
            if (i >= cut.leads() || !repeatsSetting(entry, terms)) {
                words += addWords(entry.passage(), 1 << i, terms);
                shown |= 1 << i;
                asks |= entry.sentence().indexOf('?') >= 0;
            }
        }
        Placed first = cut.sentences().get(0);
        Order order = main.order(header);
        boolean isTranscribed = header.speaker() == null && main.attribution().speaker() != null;
        PassageRecord.Tie tie = header.thread() != null || isTranscribed
                ? PassageRecord.Tie.THREAD
                : header.speaker() != null ? PassageRecord.Tie.CLOSENESS : PassageRecord.Tie.SECTION;
        long last = cut.sentences().get(cut.sentences().size() - 1).address();
        PassageRecord record = new PassageRecord(
                (int) (last - first.address()) + 1,
                shown,
                cut.leads(),
                words,
                asks,
                tie,
                main.kind() == Entry.Kind.SENTENCE ? strand(header, tie) : 0,
                first.entry().vector());
        addMarks(header, main, record, terms);
        return new Made(
                new Row(
                        new Order(
                                order.time(),
                                order.partition(),
                                order.offset(),
                                first.entry().place()),
                        first.address()),
                header.speakerOf(main),
                terms,
                record);
    }

    private static boolean repeatsSetting(Entry lead, Map<String, Integer> terms) {
        return SearchWords.of(lead.sentence()).stream()
                .flatMap(word -> Stream.concat(word.parts().stream(), Stream.ofNullable(word.code())))
                .allMatch(term -> (terms.getOrDefault(term, 0) & Spot.SETTING) != 0);
    }

    /** Returns how many words the text has. */
    private static int addWords(String text, int where, Map<String, Integer> terms) {
        List<Spelling> words = SearchWords.of(text);
        for (Spelling word : words) {
            for (int i = 0; i < word.indexed().size() && terms.size() < MOST_TERMS; i++) {
                terms.merge(word.indexed().get(i), where, (one, other) -> one | other);
            }
        }
        return words.size();
    }

    private static void addMarks(Header header, Entry main, PassageRecord record, Map<String, Integer> terms) {
        List<String> marks = new ArrayList<>(List.of(PassageRecord.ANY));
        String speaker = header.speakerOf(main);
        if (speaker != null) {
            addWords(speaker, Spot.SETTING, terms);
            SearchWords.of(speaker).forEach(word -> word.indexed().forEach(term -> marks.add(Cues.speaker(term))));
        }
        // The time of a page with a title is only when it was read in, which says nothing of its text.
        if (record.tie() != PassageRecord.Tie.SECTION || main.time() != null || header.title() == null) {
            marks.addAll(Cues.ofTime(main.order(header).time()));
        }
        if (record.strand() != 0) {
            marks.add(PassageRecord.term(record.strand()));
        }
        if (record.vector() != null) {
            marks.add(PassageRecord.WITH_VECTOR);
        }
        marks.forEach(mark -> terms.put(mark, Spot.SETTING));
    }

    /** A section is named by an address, which is positive, and a conversation by a negative hash. */
    private long strand(Header header, PassageRecord.Tie tie) {
        if (tie == PassageRecord.Tie.SECTION) {
            return section;
        }
        RecordWriter name = new RecordWriter().text(header.thread());
        if (tie == PassageRecord.Tie.CLOSENESS) {
            header.metadata().labels().forEach(name::text);
        } else if (header.thread() == null) {
            name.text(header.id());
        }
        return ByteBuffer.wrap(Digests.sha256().digest(name.toBytes())).getLong() | Long.MIN_VALUE;
    }
}

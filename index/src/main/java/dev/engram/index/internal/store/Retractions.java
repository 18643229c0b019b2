package dev.engram.index.internal.store;

import dev.engram.index.Citation;
import dev.engram.index.Document;
import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.Note;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.index.internal.passages.PassageSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** One space's notes of retraction at one moment, brought to bear on its entries and rows. */
final class Retractions {
    /** By an entry's address. */
    private final Map<Long, Blanking> blankings = new HashMap<>();

    private final Set<String> apart = new HashSet<>();
    private final List<String> spent = new ArrayList<>();

    private record Hits(List<Long> addresses) {}

    /** The cache spares a search through a long document after each write. */
    Retractions(Tables tables, long space, EntityCache cache) throws IOException {
        List<Header> notes = new ArrayList<>();
        byte[] prefix = Table.key(space, Note.RETRACTED);
        tables.forEach(Table.IDS, prefix, Table.endOfPrefix(prefix), (key, value) -> {
            Version version = Version.read(value);
            if (version.isLive()) {
                notes.add(Header.load(tables, version.serial()));
            }
        });
        Map<Long, List<Note.Retraction>> byEntry = new HashMap<>();
        for (Header note : notes) {
            if (note.metadata().isEmpty()) {
                apart.add(note.id());
                continue;
            }
            Note.Retraction retraction = Note.Retraction.read(note.summary());
            Header source = Header.find(tables, space, retraction.document());
            List<Long> hits = source == null
                    ? List.of()
                    : cache.get(
                                    List.of(note.serial()),
                                    source.serial(),
                                    Hits.class,
                                    () -> find(tables, source, retraction))
                            .addresses();
            hits.forEach(address ->
                    byEntry.computeIfAbsent(address, first -> new ArrayList<>()).add(retraction));
            if (hits.isEmpty()) {
                spent.add(note.id());
            }
        }
        byEntry.forEach((address, own) -> blankings.put(address, Blanking.of(Entry.load(tables, address), own)));
    }

    /** The notes that would retract a fact from each sentence that gives it. A cell or a record's field gets none. */
    static List<Document> notes(Tables tables, Hops hops, Tuple fact, @Nullable String document) throws IOException {
        Link link = new Link(fact.relation(), Direction.FORWARD);
        List<Document> notes = new ArrayList<>();
        for (Row row = hops.latest(fact.subject(), link, Order.END, null);
                row != null;
                row = hops.latest(fact.subject(), link, row.order().justBefore(), null)) {
            Entry entry = Entry.load(tables, row.address());
            if (entry.tabled() == null && row.fact(entry).tuple().equals(fact)) {
                String id = Header.load(tables, Address.serial(row.address())).id();
                if (document == null || document.equals(id)) {
                    notes.add(Blanking.choose(id, entry, fact).write());
                }
            }
        }
        return notes;
    }

    /** The ids of the notes whose sentences are gone. */
    List<String> spent() {
        return List.copyOf(spent);
    }

    boolean keepsApart() {
        return !apart.isEmpty();
    }

    boolean areApart(Symbol one, Symbol other) {
        return keepsApart() && apart.contains(Note.apart(one, other));
    }

    Excerpt shown(long address, Excerpt excerpt) {
        Blanking blanking = blankings.get(address);
        return blanking == null ? excerpt : blanking.shown(excerpt);
    }

    Citation shown(long address, Citation cited) {
        Blanking blanking = blankings.get(address);
        return blanking == null ? cited : blanking.shown(cited);
    }

    PassageSource shown(long address, PassageSource source) {
        Blanking blanking = blankings.get(address);
        return blanking == null ? source : blanking.shown(source);
    }

    String shown(long address, String text) {
        Blanking blanking = blankings.get(address);
        return blanking == null ? text : blanking.shown(text);
    }

    /** The same segments, in which the rows of the retracted facts count as deleted. So does a given fact's passage. */
    List<Segment> without(Tables tables, List<Segment> segments) throws IOException {
        Map<Segment, FixedBitSet> kept = new HashMap<>();
        for (Map.Entry<Long, Blanking> blanked : blankings.entrySet()) {
            long address = blanked.getKey();
            Excerpt whole = Entry.load(tables, address).excerpt(Header.load(tables, Address.serial(address)), address);
            List<StoredFact> left = blanked.getValue().shown(whole).facts();
            for (StoredFact fact : whole.facts()) {
                for (Segment segment : left.contains(fact) ? List.<Segment>of() : segments) {
                    hide(segment, fact, whole.isGiven(), kept);
                }
            }
        }
        return kept.isEmpty()
                ? segments
                : segments.stream()
                        .map(segment -> kept.containsKey(segment) ? segment.narrowed(kept.get(segment)) : segment)
                        .toList();
    }

    private static void hide(Segment segment, StoredFact fact, boolean withPassage, Map<Segment, FixedBitSet> kept)
            throws IOException {
        LeafReader reader = segment.leaf().reader();
        for (int number = segment.firstUpTo(fact.order());
                number < reader.maxDoc() && segment.row(number).order().equals(fact.order());
                number++) {
            if (segment.row(number).address() == fact.address()
                    && (withPassage || !DocValues.getBinary(reader, Rows.RECORD).advanceExact(number))) {
                kept.computeIfAbsent(segment, first -> all(reader.maxDoc())).clear(number);
            }
        }
    }

    private static FixedBitSet all(int rows) {
        FixedBitSet all = new FixedBitSet(rows);
        all.set(0, rows);
        return all;
    }

    private static Hits find(Tables tables, Header source, Note.Retraction retraction) {
        List<Long> hits = new ArrayList<>();
        tables.forEach(
                Table.CONTENTS, Address.key(source.serial(), 1), Address.key(source.serial() + 1, 0), (key, value) -> {
                    Entry entry = Entry.readWithoutFacts(value);
                    String text = entry.passage();
                    if (entry.tabled() == null
                            && 0 <= retraction.start()
                            && retraction.start() < retraction.end()
                            && retraction.end() <= text.length()
                            && Note.digest(text).equals(retraction.sentence())) {
                        hits.add(Table.number(key));
                    }
                });
        return new Hits(hits);
    }
}

package dev.engram.index.internal.store;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import dev.engram.index.Order;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.TableRow;
import dev.engram.index.internal.passages.Candidates;
import dev.engram.index.internal.passages.PassageIndex;
import dev.engram.index.internal.passages.PassageSource;
import dev.engram.index.internal.passages.Sought;
import dev.engram.index.internal.passages.Spot;
import dev.engram.index.internal.passages.StoredPassage;
import dev.engram.index.internal.passages.Vector;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Reads one space's passages: Lucene finds and describes them, and RocksDB has their text. */
record PassageReader(StoreSnapshot snapshot, Slice slice) implements PassageIndex {
    @Override
    public boolean hasVectors() {
        BytesRef term = TermBytes.word(slice.space().number(), PassageRecord.WITH_VECTOR);
        return snapshot.read(tables -> {
            for (Segment segment : slice.segments()) {
                TermsEnum terms = segment.terms(Rows.PASSAGES);
                if (terms.seekExact(term) && segment.next(terms.postings(null, PostingsEnum.NONE)) != NO_MORE_DOCS) {
                    return true;
                }
            }
            return false;
        });
    }

    @Override
    public long having(String term) {
        BytesRef bytes = TermBytes.word(slice.space().number(), term);
        return snapshot.read(tables -> {
            long count = 0;
            for (Segment segment : slice.segments()) {
                TermsEnum terms = segment.terms(Rows.PASSAGES);
                count += terms.seekExact(bytes) ? segment.liveRows(terms) : 0;
            }
            return count;
        });
    }

    @Override
    public Candidates find(List<Sought> sought, @Nullable Vector vector, Order from, Order upTo, int count) {
        return snapshot.read(tables -> new PassageFinder(slice, sought, vector, from, upTo).find(count));
    }

    @Override
    public StoredPassage read(Spot spot) {
        return snapshot.read(tables -> read(tables, spot.address(), ((StoredSpot) spot).record()));
    }

    @Override
    public List<Excerpt> excerpts(Spot spot) {
        PassageRecord record = ((StoredSpot) spot).record();
        return snapshot.read(tables -> {
            Header header = Header.load(tables, Address.serial(spot.address()));
            List<Excerpt> excerpts = new ArrayList<>();
            int sentence = 0;
            for (long address = spot.address(); address < spot.end(); address++) {
                Entry entry = Entry.load(tables, address);
                if (entry.kind() != Entry.Kind.TAIL && (record.shown() & 1 << sentence++) != 0) {
                    excerpts.add(slice.retractions().shown(address, entry.excerpt(header, address)));
                }
            }
            return excerpts;
        });
    }

    private StoredPassage read(Tables tables, long address, PassageRecord record) {
        List<Entry> sentences = new ArrayList<>();
        List<StoredPassage.Line> lines = new ArrayList<>();
        String gap = "";
        for (int i = 0; i < record.entries(); i++) {
            Entry entry = Entry.readWithoutFacts(tables.require(Table.CONTENTS, Table.key(address + i)));
            gap += entry.gap();
            if (entry.kind() == Entry.Kind.TAIL) {
                continue;
            }
            if ((record.shown() & 1 << sentences.size()) != 0) {
                String wording =
                        entry.wording() == null || entry.wording().isEmpty() ? entry.passage() : entry.wording();
                lines.add(new StoredPassage.Line(
                        sentences.size(),
                        gap,
                        slice.retractions().shown(address + i, entry.passage()),
                        slice.retractions().shown(address + i, wording)));
            }
            sentences.add(entry);
            gap = "";
        }
        Entry main = sentences.get(record.leads());
        TableRow row = main.tabled() == null ? null : main.tabled().row();
        PassageSource source = Header.load(tables, Address.serial(address)).source(main);
        for (int i = 0; i < record.entries(); i++) {
            source = slice.retractions().shown(address + i, source);
        }
        return new StoredPassage(source, row == null || row.number() == 0 ? List.of() : row.columns(), lines);
    }
}

package dev.engram.index.internal.store;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import dev.engram.index.Order;
import dev.engram.index.internal.facts.StoredFact;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.ConjunctionUtils;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.BitSetIterator;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.automaton.CompiledAutomaton;
import org.jspecify.annotations.Nullable;

/** A segment of Lucene. Its rows are numbered from the newest, so the first posting of a term is its latest. */
final class Segment {
    /** So many postings are one block, which is unpacked whole in any case. */
    private static final int RARE = 128;

    /** Where a filter admits fewer than one row in so many, reads skip from one of those to the next. */
    private static final int FEW = 8;

    private final LeafReaderContext leaf;
    private final LeafReader reader;
    private final Object identity;
    private final Tables tables;
    private final FactCache cache;
    private final LinkFilter links;
    private final @Nullable Bits live;
    private final @Nullable FixedBitSet few;
    private final Row newest;
    private final Row oldest;
    private @Nullable FixedBitSet deleted;

    /** A question reads many times as of one moment. */
    private volatile @Nullable Bound lastBound;

    private record Bound(Order upTo, int first) {}

    Segment(LeafReaderContext leaf, Tables tables, FactCache cache) throws IOException {
        this.tables = tables;
        this.cache = cache;
        this.identity = leaf.reader().getCoreCacheHelper().getKey();
        this.leaf = leaf;
        this.reader = leaf.reader();
        this.live = reader.getLiveDocs();
        this.few = null;
        this.links = LinkFilter.of(reader);
        this.newest = row(0);
        this.oldest = row(reader.maxDoc() - 1);
    }

    private Segment(Segment whole, FixedBitSet live) {
        this.tables = whole.tables;
        this.cache = whole.cache;
        this.identity = whole.identity;
        this.leaf = whole.leaf;
        this.reader = whole.reader;
        this.live = live;
        this.few = live.cardinality() < live.length() / FEW ? live : null;
        this.links = whole.links;
        this.newest = whole.newest;
        this.oldest = whole.oldest;
    }

    /** The same segment, in which all but some rows count as deleted. It takes over the set. */
    Segment narrowed(FixedBitSet admitted) {
        if (live != null) {
            admitted.andNot(deleted(live));
        }
        return new Segment(this, admitted);
    }

    LeafReaderContext leaf() {
        return leaf;
    }

    /** No row of this segment is newer. This one may be deleted. */
    Row newest() {
        return newest;
    }

    /** False only if no row has this term of {@link Rows#LINKS}. */
    boolean mayHave(BytesRef link) throws IOException {
        return links.mayHave(link, reader);
    }

    boolean isAllAfter(Order upTo) {
        return oldest.order().compareTo(upTo) > 0;
    }

    /** The number of the first row that is not after a bound. */
    int firstUpTo(Order upTo) throws IOException {
        if (newest.order().compareTo(upTo) <= 0) {
            return 0;
        }
        Bound known = lastBound;
        if (known != null && known.upTo().equals(upTo)) {
            return known.first();
        }
        int first = search(reader.maxDoc(), IntUnaryOperator.identity(), upTo);
        lastBound = new Bound(upTo, first);
        return first;
    }

    /**
     * The same for the rows of the term that {@code terms} stands on. A rare term's own rows are searched, since each
     * step among all of the segment's touches another page.
     */
    int firstUpTo(Order upTo, TermsEnum terms) throws IOException {
        if (newest.order().compareTo(upTo) <= 0 || terms.docFreq() > RARE) {
            return firstUpTo(upTo);
        }
        int[] numbers = new int[terms.docFreq()];
        PostingsEnum postings = terms.postings(null, PostingsEnum.NONE);
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = postings.nextDoc();
        }
        int first = search(numbers.length, i -> numbers[i], upTo);
        return first == numbers.length ? NO_MORE_DOCS : numbers[first];
    }

    /** The number after that of the last row that is not before a bound. */
    int endFrom(Order from) throws IOException {
        return isAllAfter(from.justBefore()) ? reader.maxDoc() : firstUpTo(from.justBefore());
    }

    /** How many of some ascending rows are after a bound, by binary search. */
    private int search(int count, IntUnaryOperator rows, Order upTo) throws IOException {
        int after = -1;
        int within = count;
        NumericDocValues times = reader.getNumericDocValues(Rows.TIME);
        while (within - after > 1) {
            int middle = (after + within) >>> 1;
            int number = rows.applyAsInt(middle);
            times = number < times.docID() ? reader.getNumericDocValues(Rows.TIME) : times;
            long time = value(times, Rows.TIME, number);
            if (time == upTo.time() ? isAfterAtItsTime(number, upTo) : time > upTo.time()) {
                after = middle;
            } else {
                within = middle;
            }
        }
        return within;
    }

    private boolean isAfterAtItsTime(int number, Order upTo) throws IOException {
        return upTo.partition() != Order.END.partition() && row(number).order().compareTo(upTo) > 0;
    }

    TermsEnum terms(String field) throws IOException {
        Terms terms = reader.terms(field);
        return terms == null ? TermsEnum.EMPTY : terms.iterator();
    }

    TermsEnum terms(String field, CompiledAutomaton accepted) throws IOException {
        Terms terms = reader.terms(field);
        return terms == null ? TermsEnum.EMPTY : accepted.getTermsEnum(terms);
    }

    /** Skips to the first live posting from a row number on, which must be past the current posting. */
    int advance(PostingsEnum postings, int from) throws IOException {
        int number = postings.advance(from);
        return isDeleted(number) ? next(postings) : number;
    }

    int next(PostingsEnum postings) throws IOException {
        int number = postings.nextDoc();
        while (isDeleted(number)) {
            number = few == null ? postings.nextDoc() : postings.advance(skip(number));
        }
        return number;
    }

    /** A number from that of one row on, with no live row between the two. */
    int skip(int number) {
        return few == null ? number : few.nextSetBit(number);
    }

    /** How many live rows have the term that {@code terms} stands on. Lucene's own count includes deleted ones. */
    int liveRows(TermsEnum terms) throws IOException {
        if (live == null) {
            return terms.docFreq();
        }
        if (few != null) {
            PostingsEnum postings = terms.postings(null, PostingsEnum.NONE);
            int count = 0;
            while (next(postings) != NO_MORE_DOCS) {
                count++;
            }
            return count;
        }
        // Skipping from one deleted row to the next is quick for a common word too, where few rows are deleted.
        DocIdSetIterator both = ConjunctionUtils.intersectIterators(List.of(
                terms.postings(null, PostingsEnum.NONE),
                new BitSetIterator(deleted(live), Math.max(1, reader.numDeletedDocs()))));
        int count = terms.docFreq();
        while (both.nextDoc() != NO_MORE_DOCS) {
            count--;
        }
        return count;
    }

    Row row(int number) throws IOException {
        Order order = new Order(
                value(Rows.TIME, number), (int) value(Rows.PARTITION, number), value(Rows.OFFSET, number), (int)
                        (value(Rows.PLACE, number) >> 1));
        return new Row(order, value(Rows.ADDRESS, number));
    }

    /** The newest so many live rows of a term up to a bound, the newest first. */
    static List<Row> newestRows(List<Segment> segments, String field, BytesRef term, Order upTo, int limit)
            throws IOException {
        List<Row> rows = new ArrayList<>();
        for (Segment segment : segments) {
            PostingsEnum postings = segment.postings(field, term, upTo);
            if (postings != null) {
                segment.forEachRow(postings, segment.firstUpTo(upTo), limit, rows::add);
            }
        }
        rows.sort(Row.NEWEST_FIRST);
        return rows.subList(0, Math.min(limit, rows.size()));
    }

    /** Null if no row has the term, or all are after the bound. */
    @Nullable
    PostingsEnum postings(String field, BytesRef term, Order upTo) throws IOException {
        TermsEnum terms = terms(field);
        return !isAllAfter(upTo) && terms.seekExact(term) ? terms.postings(null, PostingsEnum.NONE) : null;
    }

    private void forEachRow(PostingsEnum postings, int first, int limit, Consumer<Row> visitor) throws IOException {
        NumericDocValues times = reader.getNumericDocValues(Rows.TIME);
        NumericDocValues partitions = reader.getNumericDocValues(Rows.PARTITION);
        NumericDocValues offsets = reader.getNumericDocValues(Rows.OFFSET);
        NumericDocValues places = reader.getNumericDocValues(Rows.PLACE);
        NumericDocValues addresses = reader.getNumericDocValues(Rows.ADDRESS);
        for (int at = advance(postings, first), left = limit;
                at != NO_MORE_DOCS && left > 0;
                at = next(postings), left--) {
            Order order = new Order(
                    value(times, Rows.TIME, at),
                    (int) value(partitions, Rows.PARTITION, at),
                    value(offsets, Rows.OFFSET, at),
                    (int) (value(places, Rows.PLACE, at) >> 1));
            visitor.accept(new Row(order, value(addresses, Rows.ADDRESS, at)));
        }
    }

    /** Whether one row is newer than another segment's. Most segments' spans of time settle that. */
    boolean isNewer(int number, Segment other, int otherNumber) throws IOException {
        return isAllNewerThan(other)
                || (!other.isAllNewerThan(this) && row(number).isNewerThan(other.row(otherNumber)));
    }

    boolean isAllNewerThan(Segment other) {
        return oldest.isNewerThan(other.newest);
    }

    /** Whether a row's fact is an ending. This reads nothing from RocksDB. */
    boolean ends(int number) throws IOException {
        StoredFact fact = cache.get(identity, number);
        return fact == null ? (value(Rows.PLACE, number) & 1) == 1 : fact.fact().ends();
    }

    /** The fact of a row that has one. If it has to be read, it is kept in {@code entries} for citing. */
    StoredFact fact(int number, @Nullable LatestEntries entries) throws IOException {
        StoredFact fact = cache.get(identity, number);
        if (fact == null) {
            fact = entries == null ? row(number).fact(tables) : entries.fact(tables, row(number));
            cache.put(identity, number, fact);
        }
        return fact;
    }

    private synchronized FixedBitSet deleted(Bits liveRows) {
        if (deleted == null) {
            deleted = FixedBitSet.copyOf(liveRows);
            deleted.flip(0, deleted.length());
        }
        return deleted;
    }

    boolean isDeleted(int number) {
        return live != null && number != NO_MORE_DOCS && !live.get(number);
    }

    /** Lucene's iterators of values go only forward and belong to one thread, so each read makes its own. */
    private long value(String field, int number) throws IOException {
        return value(reader.getNumericDocValues(field), field, number);
    }

    static long value(NumericDocValues values, String field, int number) throws IOException {
        if (!values.advanceExact(number)) {
            throw new IOException("a row of the index has no " + field);
        }
        return values.longValue();
    }
}

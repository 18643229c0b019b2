package dev.engram.index.internal.store;

import dev.engram.index.Order;
import dev.engram.index.internal.passages.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.TermState;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** One search's reading of the passages of one segment, between two places in history. */
final class PassageSegment {
    private static final List<String> ORDER = List.of(Rows.TIME, Rows.PARTITION, Rows.OFFSET, Rows.PLACE, Rows.ADDRESS);

    /** A term that the segment has. */
    private record Found(int sought, float strength, BytesRef term, TermState state) {}

    private final int index;
    private final Segment segment;
    private final long space;
    private final int first;
    private final int end;
    private final @Nullable Vector wanted;
    private final int sought;
    private final TermsEnum terms;
    private final List<Found> found = new ArrayList<>();
    private final Map<Long, int[]> strands = new HashMap<>();
    private final Map<Integer, StoredSpot> spots = new HashMap<>();
    private final List<NumericDocValues> order = new ArrayList<>();
    private @Nullable BinaryDocValues records;
    private @Nullable PostingsEnum reused;

    PassageSegment(int index, Segment segment, long space, Order from, Order upTo, @Nullable Vector wanted, int sought)
            throws IOException {
        this.index = index;
        this.segment = segment;
        this.space = space;
        this.first = segment.firstUpTo(upTo);
        this.end = segment.endFrom(from);
        this.wanted = wanted;
        this.sought = sought;
        this.terms = segment.terms(Rows.PASSAGES);
    }

    int index() {
        return index;
    }

    Segment segment() {
        return segment;
    }

    /** The number of its first row within the bounds. */
    int first() {
        return first;
    }

    /** The number after that of its last. */
    int end() {
        return end;
    }

    /** How many live passages have a term, at any time. */
    int count(BytesRef term) throws IOException {
        return terms.seekExact(term) ? segment.liveRows(terms) : 0;
    }

    /** Notes a term to score and match passages by. */
    void seek(int number, float strength, BytesRef term) throws IOException {
        if (terms.seekExact(term)) {
            found.add(new Found(number, strength, term, terms.termState()));
        }
    }

    /** @param weights for each sought thing, what a term of full strength adds */
    void scanWords(WordScan scan, double[] weights) throws IOException {
        List<WordScan.Postings> postings = new ArrayList<>();
        for (Found term : found) {
            int weight = (int) (weights[term.sought()] * term.strength());
            if (weight > 0) {
                terms.seekExact(term.term(), term.state());
                postings.add(new WordScan.Postings(term.sought(), weight, terms.postings(null, PostingsEnum.NONE)));
            }
        }
        postings.sort(Comparator.comparingInt(WordScan.Postings::weight));
        scan.scan(this, postings);
    }

    /** Compares the signs of every vector. An approximate index would answer by how its segments were merged. */
    void scanSigns(long[] signs, Shortlist nearest) throws IOException {
        if (!terms.seekExact(TermBytes.word(space, PassageRecord.WITH_VECTOR))) {
            return;
        }
        PostingsEnum rows = postings(PostingsEnum.NONE);
        for (int row = segment.advance(rows, first);
                row < end;
                row = segment.advance(rows, (row / Signs.STRETCH + 1) * Signs.STRETCH)) {
            Signs.around(row, segment.leaf().reader(), space).offer(row, this, signs, nearest);
        }
    }

    /** The numbers of the live rows of a strand, within the bounds. */
    int[] strand(long strand) throws IOException {
        int[] known = strands.get(strand);
        if (known != null) {
            return known;
        }
        int[] numbers =
                new int[terms.seekExact(TermBytes.word(space, PassageRecord.term(strand))) ? terms.docFreq() : 0];
        int count = 0;
        if (numbers.length > 0) {
            PostingsEnum rows = postings(PostingsEnum.NONE);
            for (int row = segment.advance(rows, first); row < end; row = segment.next(rows)) {
                numbers[count++] = row;
            }
        }
        known = count == numbers.length ? numbers : Arrays.copyOf(numbers, count);
        strands.put(strand, known);
        return known;
    }

    /** Quickest when the numbers rise, since Lucene's values are read only forward. */
    StoredSpot spot(int number) throws IOException {
        StoredSpot spot = spots.get(number);
        if (spot != null) {
            return spot;
        }
        if (records == null || number < records.docID()) {
            LeafReader reader = segment.leaf().reader();
            records = reader.getBinaryDocValues(Rows.RECORD);
            order.clear();
            for (String field : ORDER) {
                order.add(reader.getNumericDocValues(field));
            }
        }
        Row row = new Row(
                new Order(value(0, number), (int) value(1, number), value(2, number), (int) (value(3, number) >> 1)),
                value(4, number));
        spot = new StoredSpot(this, number, row, PassageRecord.read(value(records, number)), wanted, sought);
        spots.put(number, spot);
        return spot;
    }

    /** Tells each passage that has been read which terms it has. */
    void match() throws IOException {
        if (spots.isEmpty()) {
            return;
        }
        int[] numbers =
                spots.keySet().stream().mapToInt(Integer::intValue).sorted().toArray();
        for (Found term : found) {
            terms.seekExact(term.term(), term.state());
            PostingsEnum rows = postings(PostingsEnum.FREQS);
            for (int i = 0; i < numbers.length; ) {
                int at = Arrays.binarySearch(numbers, i, numbers.length, WordScan.reach(rows, numbers[i]));
                if (at >= 0) {
                    spot(numbers[at]).match(term.sought(), term.strength(), rows.freq());
                }
                i = at >= 0 ? at + 1 : -at - 1;
            }
        }
    }

    private PostingsEnum postings(int flags) throws IOException {
        reused = terms.postings(reused, flags);
        return reused;
    }

    private long value(int field, int number) throws IOException {
        return Segment.value(order.get(field), ORDER.get(field), number);
    }

    static BytesRef value(BinaryDocValues values, int number) throws IOException {
        if (!values.advanceExact(number)) {
            throw new IOException("a passage of the index lacks a value");
        }
        return values.binaryValue();
    }
}

package dev.engram.index.internal.store;

import dev.engram.index.internal.passages.Vector;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Term;
import org.apache.lucene.util.BytesRef;

/**
 * The signs of one space's vectors in a stretch of a segment, side by side in memory, where comparing them is several times as fast as through
 * Lucene. They are read when a search first needs them, and again if the heap has had to give them up.
 */
final class Signs {
    /** In rows. */
    static final int STRETCH = 1 << 14;

    /** Six, which {@link #score} spells out. */
    private static final int WORDS = Vector.WIDTH / Long.SIZE;

    private static final Map<IndexReader.CacheKey, Map<Place, SoftReference<Signs>>> OF_OPEN_SEGMENTS =
            new ConcurrentHashMap<>();

    private record Place(long space, int stretch) {}

    /** Ascending, and deleted or not. */
    private final int[] rows;

    private final long[] bits;

    private Signs(LeafReader reader, Place place) throws IOException {
        PostingsEnum postings = reader.postings(
                new Term(Rows.PASSAGES, TermBytes.word(place.space(), PassageRecord.WITH_VECTOR)), PostingsEnum.NONE);
        IntStream.Builder numbers = IntStream.builder();
        for (int row = postings.advance(place.stretch() * STRETCH);
                row / STRETCH == place.stretch();
                row = postings.nextDoc()) {
            numbers.add(row);
        }
        this.rows = numbers.build().toArray();
        this.bits = new long[rows.length * WORDS];
        BinaryDocValues stored = reader.getBinaryDocValues(Rows.SIGNS);
        for (int i = 0; i < rows.length; i++) {
            BytesRef signs = PassageSegment.value(stored, rows[i]);
            ByteBuffer.wrap(signs.bytes, signs.offset, signs.length)
                    .asLongBuffer()
                    .get(bits, i * WORDS, WORDS);
        }
    }

    /** Those around a row of the space that has a vector. */
    static Signs around(int row, LeafReader reader, long space) throws IOException {
        IndexReader.CacheHelper core = reader.getCoreCacheHelper();
        Map<Place, SoftReference<Signs>> kept = OF_OPEN_SEGMENTS.computeIfAbsent(core.getKey(), key -> {
            core.addClosedListener(OF_OPEN_SEGMENTS::remove);
            return new ConcurrentHashMap<>();
        });
        Place place = new Place(space, row / STRETCH);
        SoftReference<Signs> known = kept.get(place);
        Signs signs = known == null ? null : known.get();
        if (signs == null) {
            signs = new Signs(reader, place);
            kept.put(place, new SoftReference<>(signs));
        }
        return signs;
    }

    /** In the form that {@link #offer} compares. */
    static long[] of(Vector vector) {
        long[] words = new long[WORDS];
        ByteBuffer.wrap(vector.signs()).asLongBuffer().get(words);
        return words;
    }

    /** Offers the live rows from one of its own on, within a part's bounds. A row scores less for each sign that differs. */
    void offer(int first, PassageSegment part, long[] wanted, Shortlist nearest) {
        int bar = nearest.bar(part.index());
        for (int i = reaching(bar, Arrays.binarySearch(rows, first), wanted);
                i < rows.length;
                i = reaching(bar, i + 1, wanted)) {
            if (rows[i] < part.end() && !part.segment().isDeleted(rows[i])) {
                nearest.offer(part.index(), rows[i], score(i, wanted));
                bar = nearest.bar(part.index());
            }
        }
    }

    /** The first from a place on that scores so much. This loop is nearly all of the work, and has nothing else in it. */
    private int reaching(int bar, int from, long[] wanted) {
        int i = from;
        while (i < rows.length && score(i, wanted) < bar) {
            i++;
        }
        return i;
    }

    private int score(int i, long[] wanted) {
        int at = i * WORDS;
        return -(Long.bitCount(wanted[0] ^ bits[at])
                + Long.bitCount(wanted[1] ^ bits[at + 1])
                + Long.bitCount(wanted[2] ^ bits[at + 2])
                + Long.bitCount(wanted[3] ^ bits[at + 3])
                + Long.bitCount(wanted[4] ^ bits[at + 4])
                + Long.bitCount(wanted[5] ^ bits[at + 5]));
    }
}

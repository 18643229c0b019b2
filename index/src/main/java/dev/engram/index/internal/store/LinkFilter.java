package dev.engram.index.internal.store;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.StringHelper;
import org.jspecify.annotations.Nullable;

/**
 * A Bloom filter over one segment's links. Most segments lack a given symbol, and finding that out from the terms unpacks a
 * block of them. It is in memory only, and is built once the seeks that it would have spared have cost as much as building it.
 */
final class LinkFilter {
    /** A seek takes as long as reading about so many terms in a row. */
    private static final int TERMS_A_SEEK = 32;

    /** A segment with more would hold up a question for too long, and has most symbols anyway. */
    private static final int MOST_TERMS = 1 << 19;

    private static final int BITS_A_TERM = 10;
    private static final int PROBES = 3;
    private static final Map<IndexReader.CacheKey, LinkFilter> OF_OPEN_SEGMENTS = new ConcurrentHashMap<>();

    private final AtomicLong seeksLeft;
    private volatile @Nullable FixedBitSet bits;

    private LinkFilter(long terms) {
        this.seeksLeft = new AtomicLong(terms > MOST_TERMS ? Long.MAX_VALUE : 1 + terms / TERMS_A_SEEK);
    }

    /** The same one for every reader of a segment. Deleting rows removes no term, so it stays right. */
    static LinkFilter of(LeafReader reader) throws IOException {
        Terms terms = reader.terms(Rows.LINKS);
        long size = terms == null ? Long.MAX_VALUE : terms.size();
        IndexReader.CacheHelper core = reader.getCoreCacheHelper();
        return OF_OPEN_SEGMENTS.computeIfAbsent(core.getKey(), key -> {
            core.addClosedListener(OF_OPEN_SEGMENTS::remove);
            return new LinkFilter(size);
        });
    }

    /** False only if the segment lacks a term of {@link Rows#LINKS}. */
    boolean mayHave(BytesRef link, LeafReader reader) throws IOException {
        FixedBitSet known = bits;
        if (known == null) {
            if (seeksLeft.decrementAndGet() == 0) {
                bits = build(reader.terms(Rows.LINKS));
            }
            return true;
        }
        int hash = hash(link);
        for (int probe = 0; probe < PROBES; probe++) {
            if (!known.get(place(hash, probe, known))) {
                return false;
            }
        }
        return true;
    }

    private static FixedBitSet build(Terms terms) throws IOException {
        FixedBitSet bits = new FixedBitSet(BITS_A_TERM * (int) terms.size() + 1);
        TermsEnum each = terms.iterator();
        for (BytesRef term = each.next(); term != null; term = each.next()) {
            int hash = hash(term);
            for (int probe = 0; probe < PROBES; probe++) {
                bits.set(place(hash, probe, bits));
            }
        }
        return bits;
    }

    private static int hash(BytesRef term) {
        return StringHelper.murmurhash3_x86_32(term, 0);
    }

    private static int place(int hash, int probe, FixedBitSet bits) {
        return Math.floorMod(hash + probe * Integer.rotateLeft(hash, 15), bits.length());
    }
}

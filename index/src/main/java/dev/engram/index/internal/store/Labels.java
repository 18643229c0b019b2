package dev.engram.index.internal.store;

import dev.engram.index.Filter;
import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.Times;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** The terms by which a {@link Filter} finds rows. Every row has those of its document, with its sentence's speaker. */
final class Labels {
    private Labels() {}

    static List<BytesRef> of(Header header, @Nullable String speaker) {
        List<BytesRef> terms = terms(
                header.space(), speaker, header.thread(), header.metadata().labels());
        terms.add(TermBytes.id(header.space(), header.id()));
        return terms;
    }

    /** The rows of a segment that a filter admits, deleted or not. */
    static FixedBitSet admitted(Segment segment, long space, Filter filter) throws IOException {
        int rows = segment.leaf().reader().maxDoc();
        FixedBitSet admitted = new FixedBitSet(rows);
        admitted.set(
                0, filter.since() == null ? rows : segment.firstUpTo(Order.endOf(Times.micros(filter.since()) - 1)));
        TermsEnum labels = segment.terms(Rows.LABELS);
        List<BytesRef> prefixes = terms(space, filter.speaker(), filter.thread(), filter.where());
        if (!filter.prefix().isEmpty()) {
            prefixes.add(TermBytes.id(space, filter.prefix()));
        }
        // All but an id end in a zero byte, and so are the prefix of no other term.
        for (BytesRef prefix : prefixes) {
            FixedBitSet having = new FixedBitSet(rows);
            PostingsEnum postings = null;
            for (boolean found = Hops.seek(labels, prefix); found; found = Hops.next(labels, prefix)) {
                postings = labels.postings(postings, PostingsEnum.NONE);
                having.or(postings);
            }
            admitted.and(having);
        }
        return admitted;
    }

    private static List<BytesRef> terms(
            long space, @Nullable String speaker, @Nullable String thread, Collection<String> metadata) {
        List<BytesRef> terms = new ArrayList<>();
        if (speaker != null) {
            terms.add(TermBytes.word(space, "s" + Symbol.of(speaker).key()));
        }
        if (thread != null) {
            terms.add(TermBytes.word(space, "t" + thread));
        }
        metadata.forEach(label -> terms.add(TermBytes.word(space, "m" + label)));
        return terms;
    }
}

package dev.engram.index.internal.store;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import dev.engram.index.internal.passages.Sought;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.index.PostingsEnum;

/**
 * Scores a segment's passages by the sum, over what is sought, of the best term that they have for it. Terms that cannot
 * lift a passage into the shortlist by themselves are only looked up for the passages of the others (MaxScore). Scores are
 * whole numbers, so their sums do not depend on the order of adding.
 */
final class WordScan {
    private static final int WINDOW = 2048;

    /** The passages that have one term. */
    record Postings(int sought, int weight, PostingsEnum rows) {}

    private final int[] scores = new int[WINDOW];

    /** For each row of the window, a bit for each sought thing that has been counted. */
    private final long[] counted = new long[WINDOW];

    private final Shortlist best;

    WordScan(Shortlist best) {
        this.best = best;
    }

    void scan(PassageSegment part, List<Postings> lightestFirst) throws IOException {
        int[] optionalWeights = new int[Sought.MOST];
        int optionalSum = 0;
        int optional = 0;
        for (int start = part.first(); start < part.end(); ) {
            for (int bar = best.bar(part.index()); optional < lightestFirst.size(); optional++) {
                Postings term = lightestFirst.get(optional);
                int sum = optionalSum - optionalWeights[term.sought()] + term.weight();
                if (sum >= bar) {
                    break;
                }
                optionalWeights[term.sought()] = term.weight();
                optionalSum = sum;
            }
            List<Postings> leading = lightestFirst.subList(optional, lightestFirst.size());
            int next = NO_MORE_DOCS;
            for (Postings term : leading) {
                next = Math.min(next, reach(term.rows(), start));
            }
            if (next >= part.end()) {
                return;
            }
            start = Math.min(part.end(), next + WINDOW);
            gather(leading, next, start);
            complete(part, lightestFirst.subList(0, optional), optionalSum, next, start);
        }
    }

    private void gather(List<Postings> terms, int start, int end) throws IOException {
        for (int i = terms.size() - 1; i >= 0; i--) {
            Postings term = terms.get(i);
            for (int row = term.rows().docID(); row < end; row = term.rows().nextDoc()) {
                count(term, row - start);
            }
        }
    }

    private void complete(PassageSegment part, List<Postings> optional, int most, int start, int end)
            throws IOException {
        for (int at = 0; at < end - start; at++) {
            if (counted[at] != 0
                    && scores[at] + most >= best.bar(part.index())
                    && !part.segment().isDeleted(start + at)) {
                for (int i = optional.size() - 1; i >= 0; i--) {
                    if (reach(optional.get(i).rows(), start + at) == start + at) {
                        count(optional.get(i), at);
                    }
                }
                best.offer(part.index(), start + at, scores[at]);
            }
            counted[at] = 0;
            scores[at] = 0;
        }
    }

    /** Heavier terms come first, so the first for each sought thing is the best. */
    private void count(Postings term, int at) {
        if ((counted[at] & 1L << term.sought()) == 0) {
            counted[at] |= 1L << term.sought();
            scores[at] += term.weight();
        }
    }

    /** The first row from a number on. */
    static int reach(PostingsEnum rows, int number) throws IOException {
        return rows.docID() >= number ? rows.docID() : rows.advance(number);
    }
}

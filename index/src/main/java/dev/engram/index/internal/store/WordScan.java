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

    /** The rows of the window that have anything. Most rows are facts, and have nothing. */
    private final long[] touched = new long[WINDOW / Long.SIZE];

    private final Shortlist best;

    WordScan(Shortlist best) {
        this.best = best;
    }

    void scan(PassageSegment part, List<Postings> lightestFirst) throws IOException {
        int[] optionalWeights = new int[Sought.MOST];
        int[] mostOfLightest = new int[lightestFirst.size() + 1];
        int optional = 0;
        for (int start = part.first(); start < part.end(); ) {
            for (int bar = best.bar(part.index()); optional < lightestFirst.size(); optional++) {
                Postings term = lightestFirst.get(optional);
                int sum = mostOfLightest[optional] - optionalWeights[term.sought()] + term.weight();
                if (sum >= bar) {
                    break;
                }
                optionalWeights[term.sought()] = term.weight();
                mostOfLightest[optional + 1] = sum;
            }
            List<Postings> leading = lightestFirst.subList(optional, lightestFirst.size());
            int next = NO_MORE_DOCS;
            start = part.segment().skip(start);
            for (Postings term : leading) {
                next = Math.min(next, reach(term.rows(), start));
            }
            if (next >= part.end()) {
                return;
            }
            start = Math.min(part.end(), next + WINDOW);
            gather(leading, next, start);
            complete(part, lightestFirst.subList(0, optional), mostOfLightest, next);
        }
    }

    private void gather(List<Postings> terms, int start, int end) throws IOException {
        for (int i = terms.size() - 1; i >= 0; i--) {
            Postings term = terms.get(i);
            for (int row = term.rows().docID(); row < end; row = term.rows().nextDoc()) {
                count(term, row - start);
                touched[(row - start) / Long.SIZE] |= 1L << (row - start);
            }
        }
    }

    /** @param most for each count of the lightest terms, what they can add at most */
    private void complete(PassageSegment part, List<Postings> optional, int[] most, int start) throws IOException {
        int bar = best.bar(part.index());
        for (int word = 0; word < touched.length; word++) {
            for (; touched[word] != 0; touched[word] &= touched[word] - 1) {
                int at = word * Long.SIZE + Long.numberOfTrailingZeros(touched[word]);
                if (scores[at] + most[optional.size()] >= bar && !part.segment().isDeleted(start + at)) {
                    for (int left = optional.size(); left > 0 && scores[at] + most[left] >= bar; left--) {
                        if (reach(optional.get(left - 1).rows(), start + at) == start + at) {
                            count(optional.get(left - 1), at);
                        }
                    }
                    if (scores[at] >= bar) {
                        best.offer(part.index(), start + at, scores[at]);
                        bar = best.bar(part.index());
                    }
                }
                counted[at] = 0;
                scores[at] = 0;
            }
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

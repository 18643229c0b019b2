package dev.engram.index.internal.store;

import dev.engram.index.Order;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.BulkScorer;
import org.apache.lucene.search.CollectionStatistics;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.LeafCollector;
import org.apache.lucene.search.Scorable;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.TermStatistics;
import org.apache.lucene.search.Weight;
import org.apache.lucene.search.similarities.BM25Similarity;
import org.apache.lucene.search.similarities.Similarity;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * One BM25 search of one space. Lucene scores and skips, but with the statistics of that space's live passages in place
 * of its own, which count other spaces and deleted rows.
 */
final class Search extends IndexSearcher {
    /** Of a longer text, only the rarest words are searched for. */
    private static final int MOST_WORDS = 64;

    /** A sentence is short, so neither a repeated word nor its length says much. */
    private static final Similarity SENTENCES = new BM25Similarity(0.6f, 0.3f);

    record Hit(Row row, float score) {
        static final Comparator<Hit> BEST_FIRST =
                Comparator.comparingDouble(Hit::score).reversed().thenComparing(Hit::row, Row.NEWEST_FIRST);
    }

    private final List<Segment> segments;
    private final SpaceRecord space;
    private final int limit;
    private final Map<BytesRef, Long> passagesWith = new HashMap<>();
    private final Map<BytesRef, Float> weights = new HashMap<>();
    private final TreeSet<Hit> best = new TreeSet<>(Hit.BEST_FIRST);

    Search(Moment moment, Slice slice, int limit) {
        super(moment.reader());
        setQueryCache(null);
        setSimilarity(SENTENCES);
        this.segments = slice.segments();
        this.space = slice.space();
        this.limit = limit;
    }

    @Override
    public CollectionStatistics collectionStatistics(String field) {
        Counts counts = space.counts();
        return new CollectionStatistics(field, counts.passages(), counts.passages(), counts.words(), counts.words());
    }

    @Override
    public TermStatistics termStatistics(Term term, int docFreq, long totalTermFreq) {
        long passages = Objects.requireNonNull(passagesWith.get(term.bytes()));
        return new TermStatistics(term.bytes(), passages, passages);
    }

    /** How many live passages have each of these terms, for those that any has. Call it before {@link #run}. */
    Map<String, Long> count(Map<String, Float> terms) throws IOException {
        Map<BytesRef, String> distinct = new TreeMap<>();
        terms.keySet().forEach(term -> distinct.put(TermBytes.word(space.number(), term), term));
        distinct.forEach((bytes, term) -> weights.put(bytes, terms.getOrDefault(term, 1f)));
        for (Segment segment : segments) {
            TermsEnum known = segment.terms(Rows.WORDS);
            for (BytesRef term : distinct.keySet()) {
                long count = known.seekExact(term) ? segment.liveRows(known) : 0;
                if (count > 0) {
                    passagesWith.merge(term, count, Long::sum);
                }
            }
        }
        Map<String, Long> counts = new HashMap<>();
        passagesWith.forEach((term, count) -> counts.put(distinct.get(term), count));
        return counts;
    }

    /** The best hits between two places in history, both inclusive. */
    List<Hit> run(Order from, Order upTo) throws IOException {
        if (passagesWith.isEmpty()) {
            return List.of();
        }
        BooleanQuery.Builder query = new BooleanQuery.Builder();
        passagesWith.entrySet().stream()
                .sorted(Map.Entry.<BytesRef, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .limit(MOST_WORDS)
                .forEach(word -> query.add(
                        new BoostQuery(
                                new TermQuery(new Term(Rows.WORDS, word.getKey())),
                                weights.getOrDefault(word.getKey(), 1f)),
                        BooleanClause.Occur.SHOULD));
        Weight weight = createWeight(rewrite(query.build()), ScoreMode.TOP_SCORES, 1);
        for (Segment segment : segments) {
            int first = segment.isAllAfter(upTo) ? DocIdSetIterator.NO_MORE_DOCS : segment.firstUpTo(upTo);
            int end = segment.endFrom(from);
            BulkScorer scorer = first < end ? weight.bulkScorer(segment.leaf()) : null;
            if (scorer != null) {
                scorer.score(new Collector(segment), segment.live(), first, end);
            }
        }
        return List.copyOf(best);
    }

    /** Takes the hits of one segment, which arrive newest first, and tells Lucene which scores it may skip. */
    private final class Collector implements LeafCollector {
        private final Segment segment;
        private @Nullable Scorable scorer;
        private float least;

        Collector(Segment segment) {
            this.segment = segment;
        }

        @Override
        public void setScorer(Scorable scorer) throws IOException {
            this.scorer = scorer;
            if (best.size() == limit) {
                raiseBar(scorer, best.last().row().isNewerThan(segment.newest()));
            }
        }

        @Override
        public void collect(int number) throws IOException {
            Scorable scores = Objects.requireNonNull(scorer);
            float score = scores.score();
            if (score < least) {
                return;
            }
            Row row = segment.row(number);
            best.add(new Hit(row, score));
            if (best.size() > limit) {
                best.pollLast();
            }
            if (best.size() == limit) {
                raiseBar(scores, !row.isNewerThan(best.last().row()));
            }
        }

        /** Once the rows to come are all older than the worst hit, they have to beat its score and not just tie. */
        private void raiseBar(Scorable scores, boolean restAreOlder) throws IOException {
            float worst = best.last().score();
            least = Math.max(least, restAreOlder ? Math.nextUp(worst) : worst);
            scores.setMinCompetitiveScore(least);
        }
    }
}

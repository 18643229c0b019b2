package dev.engram.index.internal.store;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.index.internal.facts.Unended;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.StringHelper;
import org.jspecify.annotations.Nullable;

/** Finds the rows of one space's facts in Lucene's inverted lists. */
final class Hops {
    /** After this many facts in a row that lead to an unwanted target, the other tuples are tried one by one. */
    private static final int LONGEST_RUN = 32;

    /** A list of so few facts is likely to be an answer, which cites them. */
    private static final int CITED = 8;

    /** In tuples. */
    private static final int PAGE = 4096;

    private final List<Segment> segments;
    private final long space;

    /** Making one takes as long as a seek with it, so a question keeps them. */
    private final Map<Segment, TermsEnum> linkTerms = new HashMap<>(8);

    private final Map<Segment, TermsEnum> tupleTerms = new HashMap<>(8);
    private final Map<Segment, TermsEnum> markTerms = new HashMap<>(8);
    private final Map<Segment, TermsEnum> recordTerms = new HashMap<>(8);
    private @Nullable PostingsEnum tuplePostings;

    private record Posting(Segment segment, int number) {}

    Hops(List<Segment> segments, long space) {
        this.segments = segments;
        this.space = space;
    }

    /**
     * Whether a term has a prefix. The oldest segments are the largest, and so the likeliest to have it.
     *
     * @param field {@link Rows#LINKS}, {@link Rows#MARKS} or {@link Rows#RECORDS}
     * @param live whether the term must have a row that is not deleted
     */
    synchronized boolean has(String field, BytesRef prefix, boolean live) throws IOException {
        for (int i = segments.size() - 1; i >= 0; i--) {
            Segment segment = segments.get(i);
            TermsEnum terms = kept(
                    field.equals(Rows.LINKS) ? linkTerms : field.equals(Rows.MARKS) ? markTerms : recordTerms,
                    segment,
                    field);
            for (boolean found = seek(terms, prefix); found; found = next(terms, prefix)) {
                if (!live || segment.next(postings(terms)) != NO_MORE_DOCS) {
                    return true;
                }
            }
        }
        return false;
    }

    synchronized Map<Link, StoredFact> links(List<Symbol> symbols, Order upTo, Tables tables) throws IOException {
        record Use(int symbol, Row row) {}
        // By the end of a link's term: its direction and its relation.
        Map<BytesRef, Use> uses = new HashMap<>();
        List<BytesRef> prefixes =
                symbols.stream().map(symbol -> TermBytes.symbol(space, symbol)).toList();
        for (Segment segment : segments) {
            TermsEnum terms = links(segment);
            int first = segment.firstUpTo(upTo);
            for (int i = 0; i < prefixes.size() && !segment.isAllAfter(upTo); i++) {
                BytesRef prefix = prefixes.get(i);
                for (boolean found = seek(terms, prefix); found; found = next(terms, prefix)) {
                    BytesRef term = terms.term();
                    BytesRef link = new BytesRef(term.bytes, term.offset + prefix.length, term.length - prefix.length);
                    Use known = uses.get(link);
                    int number = known != null && known.symbol() < i
                            ? NO_MORE_DOCS
                            : segment.advance(postings(terms), first);
                    if (number != NO_MORE_DOCS) {
                        Row row = segment.row(number);
                        if (known == null || known.symbol() > i || row.isNewerThan(known.row())) {
                            uses.put(BytesRef.deepCopyOf(link), new Use(i, row));
                        }
                    }
                }
            }
        }
        Map<Link, StoredFact> links = new HashMap<>();
        uses.forEach((link, use) -> {
            StoredFact fact = use.row().fact(tables);
            links.put(new Link(fact.tuple().relation(), TermBytes.direction(link, 0)), fact);
        });
        return links;
    }

    @Nullable
    synchronized Row latest(Symbol from, Link link, Order upTo, @Nullable Symbol notTo) throws IOException {
        BytesRef term = TermBytes.link(space, from, link);
        BytesRef unwanted = notTo == null ? null : TermBytes.tuple(space, from, link, notTo);
        Row latest = null;
        for (Segment segment : segments) {
            if (latest != null && latest.isNewerThan(segment.newest())) {
                break;
            }
            int number = segment.isAllAfter(upTo) || !segment.mayHave(term)
                    ? NO_MORE_DOCS
                    : latestIn(segment, term, upTo, unwanted);
            if (number != NO_MORE_DOCS) {
                Row row = segment.row(number);
                latest = latest == null || row.isNewerThan(latest) ? row : latest;
            }
        }
        return latest;
    }

    List<StoredFact> latestOfEach(Symbol from, Link link, Order upTo, int limit, LatestEntries entries)
            throws IOException {
        return facts(List.copyOf(latestRows(from, link, upTo, null, limit).values()), link, entries);
    }

    Unended unended(Symbol from, Link link, Order upTo, int limit, LatestEntries entries) throws IOException {
        List<Posting> latest =
                List.copyOf(latestRows(from, link, upTo, null, limit + 1).values());
        int tuples = Math.min(limit, latest.size());
        List<Posting> beginnings = new ArrayList<>(tuples);
        for (Posting row : latest.subList(0, tuples)) {
            if (!row.segment().ends(row.number())) {
                beginnings.add(row);
            }
        }
        return new Unended(facts(beginnings, link, entries), tuples, latest.size() > limit);
    }

    boolean visitUnended(Symbol from, Link link, Order upTo, Predicate<StoredFact> visitor) throws IOException {
        for (NavigableMap<BytesRef, Posting> page = latestRows(from, link, upTo, null, PAGE);
                !page.isEmpty();
                page = latestRows(from, link, upTo, page.lastKey(), PAGE)) {
            for (Posting row : page.values()) {
                if (!row.segment().ends(row.number())
                        && !visitor.test(row.segment().fact(row.number(), null))) {
                    return false;
                }
            }
        }
        return true;
    }

    /** By its term, the latest row of each of the first tuples along a link, or of the first after some term. */
    private synchronized NavigableMap<BytesRef, Posting> latestRows(
            Symbol from, Link link, Order upTo, @Nullable BytesRef after, int limit) throws IOException {
        BytesRef prefix = TermBytes.link(space, from, link);
        TreeMap<BytesRef, Posting> latest = new TreeMap<>();
        for (Segment segment : segments) {
            if (limit < 1
                    || segment.isAllAfter(upTo)
                    || !segment.mayHave(prefix)
                    || !seek(tuples(segment), prefix, after)) {
                continue;
            }
            TermsEnum terms = tuples(segment);
            int first = segment.firstUpTo(upTo);
            do {
                if (latest.size() == limit && terms.term().compareTo(latest.lastKey()) > 0) {
                    break;
                }
                Posting known = latest.get(terms.term());
                if (known != null && known.segment().isAllNewerThan(segment)) {
                    continue;
                }
                tuplePostings = terms.postings(tuplePostings, PostingsEnum.NONE);
                int number = segment.advance(tuplePostings, first);
                if (number != NO_MORE_DOCS
                        && (known == null || segment.isNewer(number, known.segment(), known.number()))) {
                    latest.put(BytesRef.deepCopyOf(terms.term()), new Posting(segment, number));
                }
                if (latest.size() > limit) {
                    latest.pollLastEntry();
                }
            } while (next(terms, prefix));
        }
        return latest;
    }

    private static List<StoredFact> facts(List<Posting> rows, Link link, LatestEntries entries) throws IOException {
        List<StoredFact> facts = new ArrayList<>(rows.size());
        for (Posting row : rows) {
            facts.add(row.segment().fact(row.number(), facts.size() < CITED ? entries : null));
        }
        // Terms are in this order already, except those of very long keys that differ only near their ends.
        facts.sort(Comparator.comparing(
                fact -> fact.tuple().target(link.direction()).key()));
        return facts;
    }

    /** The newest facts up to a bound: all the space's, or those that have a symbol at either end. */
    synchronized List<Row> newest(@Nullable Symbol about, Order upTo, int limit) throws IOException {
        BytesRef prefix = about == null ? TermBytes.space(space) : TermBytes.symbol(space, about);
        TreeSet<Row> newest = new TreeSet<>(Row.NEWEST_FIRST);
        for (Segment segment : segments) {
            TermsEnum terms = links(segment);
            if (segment.isAllAfter(upTo) || !seek(terms, prefix)) {
                continue;
            }
            int first = segment.firstUpTo(upTo);
            do {
                PostingsEnum postings = postings(terms);
                for (int at = segment.advance(postings, first); at != NO_MORE_DOCS; at = segment.next(postings)) {
                    Row row = segment.row(at);
                    if (newest.add(row) && newest.size() > limit && row.equals(newest.pollLast())) {
                        break;
                    }
                }
            } while (about != null && next(terms, prefix));
        }
        return List.copyOf(newest);
    }

    private int latestIn(Segment segment, BytesRef link, Order upTo, @Nullable BytesRef unwanted) throws IOException {
        TermsEnum links = links(segment);
        if (!links.seekExact(link)) {
            return NO_MORE_DOCS;
        }
        int first = segment.firstUpTo(upTo, links);
        if (first == NO_MORE_DOCS) {
            return NO_MORE_DOCS;
        }
        PostingsEnum all = postings(links);
        int number = segment.advance(all, first);
        if (unwanted == null) {
            return number;
        }
        TermsEnum tuples = tuples(segment);
        if (!tuples.seekExact(unwanted)) {
            return number;
        }
        PostingsEnum skipped = postings(tuples);
        for (int run = 0; run < LONGEST_RUN; run++) {
            if (number == NO_MORE_DOCS
                    || (skipped.docID() < number ? skipped.advance(number) : skipped.docID()) != number) {
                return number;
            }
            number = segment.next(all);
        }
        number = NO_MORE_DOCS;
        for (boolean found = seek(tuples, link); found; found = next(tuples, link)) {
            if (!tuples.term().bytesEquals(unwanted)) {
                number = Math.min(number, segment.advance(postings(tuples), first));
            }
        }
        return number;
    }

    private TermsEnum links(Segment segment) throws IOException {
        return kept(linkTerms, segment, Rows.LINKS);
    }

    private TermsEnum tuples(Segment segment) throws IOException {
        return kept(tupleTerms, segment, Rows.TUPLES);
    }

    private static TermsEnum kept(Map<Segment, TermsEnum> kept, Segment segment, String field) throws IOException {
        TermsEnum terms = kept.get(segment);
        if (terms == null) {
            terms = segment.terms(field);
            kept.put(segment, terms);
        }
        return terms;
    }

    private static PostingsEnum postings(TermsEnum terms) throws IOException {
        return terms.postings(null, PostingsEnum.NONE);
    }

    /** Moves to the first term with a prefix, and says whether there is one. */
    static boolean seek(TermsEnum terms, BytesRef prefix) throws IOException {
        return terms.seekCeil(prefix) != TermsEnum.SeekStatus.END && StringHelper.startsWith(terms.term(), prefix);
    }

    private static boolean seek(TermsEnum terms, BytesRef prefix, @Nullable BytesRef after) throws IOException {
        if (after == null) {
            return seek(terms, prefix);
        }
        return switch (terms.seekCeil(after)) {
            case END -> false;
            case FOUND -> next(terms, prefix);
            case NOT_FOUND -> StringHelper.startsWith(terms.term(), prefix);
        };
    }

    static boolean next(TermsEnum terms, BytesRef prefix) throws IOException {
        return terms.next() != null && StringHelper.startsWith(terms.term(), prefix);
    }
}

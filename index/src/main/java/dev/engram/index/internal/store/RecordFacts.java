package dev.engram.index.internal.store;

import dev.engram.index.Fact;
import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.StoredFact;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * Finds the facts that are fields of records, as they were stated. A row and four terms for each field would make ingest several times
 * slower, so a record has one row. That is found by its entity and by each of its values, and then read. The cost of a hop therefore
 * grows with the versions that it passes.
 */
final class RecordFacts {
    /** In rows. */
    private static final int LARGEST_PAGE = 1024;

    private static final Comparator<StoredFact> NEWEST_FIRST =
            Comparator.comparing(StoredFact::order).reversed();

    /** Leads from an entity to all its fields. No field has an empty name. */
    private static final Link FIELDS = new Link(Symbol.of(""), Direction.FORWARD);

    private final Tables tables;
    private final List<Segment> segments;
    private final long space;
    private final Order upTo;

    RecordFacts(Tables tables, Slice slice, Order upTo) {
        this.tables = tables;
        this.segments = slice.withRecords();
        this.space = slice.space().number();
        this.upTo = upTo;
    }

    /** A record's terms of {@link Rows#RECORDS}. */
    static Set<BytesRef> terms(long space, List<Fact> facts) {
        Set<BytesRef> terms = new HashSet<>();
        terms.add(TermBytes.space(space));
        facts.stream().limit(1).forEach(fact -> terms.add(ofEntity(space, fact.tuple())));
        facts.forEach(fact -> terms.add(ofValue(space, fact.tuple())));
        return terms;
    }

    /** The newest first. */
    Stream<StoredFact> along(Symbol from, Link link) {
        return segments.isEmpty()
                ? Stream.empty()
                : having(TermBytes.link(space, from, link.direction() == Direction.FORWARD ? FIELDS : link))
                        .filter(fact -> fact.tuple().relation().equals(link.relation())
                                && fact.tuple().source(link.direction()).equals(from));
    }

    /** The latest fact of each tuple along a link, the newest first. */
    Stream<StoredFact> latestOfEach(Symbol from, Link link) {
        Set<Symbol> targets = new HashSet<>();
        return along(from, link).filter(fact -> targets.add(fact.tuple().target(link.direction())));
    }

    /** Each link that leads from a symbol, with its latest fact. */
    Map<Link, StoredFact> links(Symbol from) throws IOException {
        Map<Link, StoredFact> links = new HashMap<>();
        BytesRef prefix = TermBytes.symbol(space, from);
        for (BytesRef term : termsStarting(prefix)) {
            Direction direction = TermBytes.direction(term, prefix.length);
            having(term)
                    .limit(direction == Direction.FORWARD ? Long.MAX_VALUE : 1)
                    .forEach(fact -> links.putIfAbsent(new Link(fact.tuple().relation(), direction), fact));
        }
        return links;
    }

    /** The newest of all the space's, or of those that have a symbol at either end. */
    List<StoredFact> newest(@Nullable Symbol about, int limit) throws IOException {
        Set<BytesRef> terms =
                about == null ? Set.of(TermBytes.space(space)) : termsStarting(TermBytes.symbol(space, about));
        return terms.stream()
                .flatMap(term -> having(term).limit(limit))
                .distinct()
                .sorted(NEWEST_FIRST)
                .limit(limit)
                .toList();
    }

    private Set<BytesRef> termsStarting(BytesRef prefix) throws IOException {
        Set<BytesRef> found = new HashSet<>();
        for (Segment segment : segments) {
            TermsEnum terms = segment.terms(Rows.RECORDS);
            for (boolean more = Hops.seek(terms, prefix); more; more = Hops.next(terms, prefix)) {
                found.add(BytesRef.deepCopyOf(terms.term()));
            }
        }
        return found;
    }

    /** The facts that a term stands for, the newest first. Rows are read only as far as the stream is. */
    private Stream<StoredFact> having(BytesRef term) {
        return Stream.iterate(
                        page(term, upTo, 1),
                        rows -> !rows.isEmpty(),
                        rows -> page(
                                term,
                                rows.get(rows.size() - 1).order().justBefore(),
                                Math.min(LARGEST_PAGE, 4 * rows.size())))
                .flatMap(List::stream)
                .flatMap(row -> read(row).sorted(NEWEST_FIRST))
                .filter(fact -> fact.order().compareTo(upTo) <= 0
                        && (term.equals(TermBytes.space(space))
                                || term.equals(ofEntity(space, fact.tuple()))
                                || term.equals(ofValue(space, fact.tuple()))));
    }

    private List<Row> page(BytesRef term, Order from, int size) {
        try {
            return Segment.newestRows(segments, Rows.RECORDS, term, from, size);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Stream<StoredFact> read(Row row) {
        Entry entry = Entry.load(tables, row.address());
        Order first = row.order();
        return IntStream.range(0, entry.facts().size())
                .mapToObj(i -> new StoredFact(
                        entry.facts().get(i),
                        new Order(first.time(), first.partition(), first.offset(), first.place() + i),
                        row.address(),
                        entry.version()));
    }

    private static BytesRef ofEntity(long space, Tuple tuple) {
        return TermBytes.link(space, tuple.subject(), FIELDS);
    }

    private static BytesRef ofValue(long space, Tuple tuple) {
        return TermBytes.link(space, tuple.object(), new Link(tuple.relation(), Direction.BACKWARD));
    }
}

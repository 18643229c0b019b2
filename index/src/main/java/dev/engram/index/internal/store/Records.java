package dev.engram.index.internal.store;

import static java.util.Objects.requireNonNull;
import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import dev.engram.index.Fact;
import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.EntityVersion;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.index.internal.facts.TableRow;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;

/** Finds one space's records, as of one moment. It serves one read. */
final class Records {
    private static final String OF_COLLECTION = "#@";
    private static final String OF_ENTITY = "#=";

    private final Tables tables;
    private final List<Segment> segments;
    private final long space;
    private final Order upTo;
    private final Map<String, List<Row>> histories = new HashMap<>();

    Records(Moment moment, Slice slice, Order upTo) {
        this.tables = moment.tables();
        this.segments = slice.segments();
        this.space = slice.space().number();
        this.upTo = upTo;
    }

    /** What a record is found by, in {@link Rows#TABLES}. */
    static List<BytesRef> terms(long space, EntityVersion version) {
        return List.of(
                TermBytes.word(space, OF_COLLECTION + version.collection()),
                term(space, version.entity(), version.collection()));
    }

    /** One record of each collection, whatever its time, by the collection's name. */
    SortedMap<String, TableRow> collections() throws IOException {
        BytesRef prefix = TermBytes.symbolStart(space, Symbol.of(OF_COLLECTION));
        Set<BytesRef> seen = new HashSet<>();
        SortedMap<String, TableRow> found = new TreeMap<>();
        for (Segment segment : segments) {
            TermsEnum terms = segment.terms(Rows.TABLES);
            for (boolean more = Hops.seek(terms, prefix); more; more = Hops.next(terms, prefix)) {
                int at = seen.contains(terms.term())
                        ? NO_MORE_DOCS
                        : segment.next(terms.postings(null, PostingsEnum.NONE));
                if (at != NO_MORE_DOCS) {
                    seen.add(BytesRef.deepCopyOf(terms.term()));
                    TableRow record = read(segment.row(at));
                    found.put(version(record).collection(), record);
                }
            }
        }
        return found;
    }

    /** The newest so many of a collection, the newest first. */
    List<Row> of(String collection, int limit) throws IOException {
        return having(TermBytes.word(space, OF_COLLECTION + collection), limit);
    }

    /** An entity's, the newest first. Those of a key that differs only in its case are among them. */
    List<Row> of(String entity, String collection) throws IOException {
        List<Row> rows = histories.get(entity + "@" + collection);
        if (rows == null) {
            rows = having(term(space, entity, collection), Integer.MAX_VALUE);
            histories.put(entity + "@" + collection, rows);
        }
        return rows;
    }

    boolean has(String entity, String collection) throws IOException {
        return !having(term(space, entity, collection), 1).isEmpty();
    }

    /** A number that differs, but for a chance in 2^64, whenever a collection's records do. */
    long signature(String collection) throws IOException {
        long signature = 0;
        for (Segment segment : segments) {
            PostingsEnum postings =
                    segment.postings(Rows.TABLES, TermBytes.word(space, OF_COLLECTION + collection), upTo);
            if (postings != null) {
                NumericDocValues addresses = segment.leaf().reader().getNumericDocValues(Rows.ADDRESS);
                for (int at = segment.advance(postings, segment.firstUpTo(upTo));
                        at != NO_MORE_DOCS;
                        at = segment.next(postings)) {
                    signature += new SplittableRandom(Segment.value(addresses, Rows.ADDRESS, at)).nextLong();
                }
            }
        }
        return signature;
    }

    TableRow read(Row row) {
        return requireNonNull(Entry.readWithoutFacts(tables.require(Table.CONTENTS, Table.key(row.address())))
                        .tabled())
                .row();
    }

    static EntityVersion version(TableRow record) {
        return requireNonNull(record.version());
    }

    /** The same fact; or, if a later record has changed or ended its field, its ending by the latest such record. */
    StoredFact settled(StoredFact fact) {
        EntityVersion own = fact.version();
        try {
            for (Row row : own == null ? List.<Row>of() : of(own.entity(), own.collection())) {
                if (row.address() == fact.address()) {
                    break;
                }
                TableRow later = read(row);
                String field = fact.tuple().relation().text();
                if (version(later).entity().equals(requireNonNull(own).entity())
                        && (version(later).whole()
                                || later.columns().stream().anyMatch(column -> EntityVersion.overlap(column, field)))) {
                    return later.tuples("").contains(fact.tuple())
                            ? fact
                            : new StoredFact(
                                    new Fact(fact.tuple(), true, 1), row.order(), row.address(), later.version());
                }
            }
            return fact;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private List<Row> having(BytesRef term, int limit) throws IOException {
        return Segment.newestRows(segments, Rows.TABLES, term, upTo, limit);
    }

    private static BytesRef term(long space, String entity, String collection) {
        return TermBytes.word(space, OF_ENTITY + Symbol.of(entity).key() + "@" + collection);
    }
}

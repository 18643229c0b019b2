package dev.engram.index.internal.store;

import static java.util.Objects.requireNonNull;
import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import dev.engram.index.Order;
import dev.engram.index.internal.facts.StoredTable;
import dev.engram.index.internal.facts.TableName;
import dev.engram.index.internal.facts.TableRow;
import dev.engram.index.internal.facts.Terms;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;

/** Finds one space's tables by their first rows, and reads them. */
final class TableFinder {
    /** Of a document with more tables, a name gives the first so many. */
    private static final int MOST_NAMED = 32;

    /** Of a longer title or heading, only the start counts. */
    private static final int LONGEST_NAME = 160;

    /** No search term starts so. Alone it is the term of every table, and before a stem that of a table's name. */
    private static final String MARK = "#";

    private final Moment moment;
    private final List<Segment> segments;
    private final long space;
    private final Order upTo;

    TableFinder(Moment moment, Slice slice, Order upTo) {
        this.segments = slice.segments();
        this.moment = moment;
        this.space = slice.space().number();
        this.upTo = upTo;
    }

    /** What a table is found by: its name, and the words of its file's name, its title, its heading and its columns. */
    static List<BytesRef> terms(Header header, Entry first, TableRow row) {
        String stem = TableName.stem(header.id());
        Set<String> terms = new LinkedHashSet<>();
        Stream.of(header.title(), first.heading(), stem)
                .flatMap(Stream::ofNullable)
                .forEach(name -> terms.addAll(Terms.of(name.substring(0, Math.min(name.length(), LONGEST_NAME)))));
        row.columns().forEach(column -> terms.addAll(Terms.of(column)));
        terms.addAll(List.of(MARK, MARK + MARK + stem));
        return terms.stream().map(term -> TermBytes.word(header.space(), term)).toList();
    }

    List<StoredTable> named(String wanted) throws IOException {
        List<Row> candidates = having(MARK + MARK + TableName.stem(wanted), Integer.MAX_VALUE);
        Map<Row, TableName> names = new HashMap<>();
        candidates.forEach(row -> names.put(row, builder(row).build().name()));
        return TableName.choose(candidates, row -> requireNonNull(names.get(row)), wanted).stream()
                .limit(MOST_NAMED)
                .map(this::read)
                .toList();
    }

    List<StoredTable> about(String words, int limit) throws IOException {
        Map<Row, Double> scores = new HashMap<>();
        having(MARK, limit).forEach(row -> scores.put(row, 0.0));
        if (scores.isEmpty()) {
            return List.of();
        }
        for (Map.Entry<String, Float> term : Terms.weighted(words).entrySet()) {
            List<Row> rows = having(term.getKey(), Integer.MAX_VALUE);
            rows.forEach(row -> scores.merge(row, term.getValue() / Math.log(2.0 + rows.size()), Double::sum));
        }
        return scores.entrySet().stream()
                .sorted(Map.Entry.<Row, Double>comparingByValue()
                        .reversed()
                        .thenComparing(Map.Entry::getKey, Row.NEWEST_FIRST))
                .limit(limit)
                .map(entry -> read(entry.getKey()))
                .toList();
    }

    /** The first rows of the tables that have a term: of each segment, the newest so many. */
    private List<Row> having(String term, int limit) throws IOException {
        List<Row> rows = new ArrayList<>();
        for (Segment segment : segments) {
            TermsEnum terms = segment.terms(Rows.TABLES);
            if (!segment.isAllAfter(upTo) && terms.seekExact(TermBytes.word(space, term))) {
                PostingsEnum postings = terms.postings(null, PostingsEnum.NONE);
                int at = segment.advance(postings, segment.firstUpTo(upTo));
                for (int taken = 0; at != NO_MORE_DOCS && taken < limit; taken++, at = segment.next(postings)) {
                    rows.add(segment.row(at));
                }
            }
        }
        return rows;
    }

    private StoredTable.Builder builder(Row first) {
        Header header = Header.load(moment.tables(), Address.serial(first.address()));
        Entry entry = Entry.load(moment.tables(), first.address());
        TableRow row = requireNonNull(entry.tabled()).row();
        return new StoredTable.Builder(
                new TableName(header.id(), row.table(), entry.heading()), header.title(), first.order(), row.columns());
    }

    private StoredTable read(Row first) {
        return moment.tableCache().get(first.address(), () -> {
            StoredTable.Builder table = builder(first);
            byte[] end = Address.key(Address.serial(first.address()) + 1, 0);
            try (Tables.Cursor contents = moment.tables().cursor(Table.CONTENTS, Table.key(first.address()), end)) {
                for (boolean more = true; more && contents.next(); ) {
                    Entry entry = Entry.readWithoutFacts(contents.value());
                    Tabled tabled = entry.tabled();
                    more = tabled == null
                            ? entry.kind() == Entry.Kind.TAIL
                            : table.add(tabled.row(), Table.number(contents.key()));
                }
            }
            return table.build();
        });
    }
}

package dev.engram.index.internal.store;

import dev.engram.index.Symbol;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.Link;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.BytesTermAttribute;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.search.Sort;
import org.apache.lucene.search.SortField;
import org.apache.lucene.util.BytesRef;

/** The fields of Lucene's rows, and the making of rows from entries. It reuses its fields, so one thread has it. */
final class Rows {
    /** The document's serial number, to delete by. */
    static final String DOCUMENT = "document";
    /** A fact's space, and its link from each end. */
    static final String LINKS = "links";
    /** A fact's whole tuple, from each end. */
    static final String TUPLES = "tuples";
    /** Each character of a fact's subject and object that is no letter or digit. */
    static final String MARKS = "marks";
    /** The search terms of an entry, on its first row. */
    static final String WORDS = "words";

    /** What a table is found by, on its first row. */
    static final String TABLES = "tables";

    static final String TIME = "time";
    static final String PARTITION = "partition";
    static final String OFFSET = "offset";
    /** Twice the place, and 1 more for an ending, which sorts as the place does. */
    static final String PLACE = "place";

    static final String ADDRESS = "address";

    /** The order of rows in every segment, which is that of {@link Row#NEWEST_FIRST}. */
    static final Sort NEWEST_FIRST = new Sort(
            descending(TIME), descending(PARTITION), descending(OFFSET), descending(PLACE), descending(ADDRESS));

    private final TermList document = new TermList();
    private final TermList links = new TermList();
    private final TermList tuples = new TermList();
    private final TermList marks = new TermList();
    private final TermList words = new TermList();
    private final TermList tables = new TermList();
    private final Field time = new NumericDocValuesField(TIME, 0);
    private final Field partition = new NumericDocValuesField(PARTITION, 0);
    private final Field offset = new NumericDocValuesField(OFFSET, 0);
    private final Field place = new NumericDocValuesField(PLACE, 0);
    private final Field address = new NumericDocValuesField(ADDRESS, 0);
    private final List<Field> row = List.of(
            new Field(DOCUMENT, document, type(false)),
            new Field(LINKS, links, type(false)),
            new Field(TUPLES, tuples, type(false)),
            new Field(WORDS, words, type(true)),
            time,
            partition,
            offset,
            place,
            address);

    /** Most rows have no marks, and an empty field costs time. */
    private final List<Field> markedRow = Stream.concat(row.stream(), Stream.of(new Field(MARKS, marks, type(false))))
            .toList();

    /** Takes a row, whose fields are good only during the call. */
    interface Sink {
        void add(List<Field> row) throws IOException;
    }

    void add(Sink sink, Header header, long entryAddress, Entry entry) throws IOException {
        document.replace().add(TermBytes.document(header.serial()));
        time.setLongValue(header.order().time());
        partition.setLongValue(header.order().partition());
        offset.setLongValue(header.order().offset());
        address.setLongValue(entryAddress);
        List<BytesRef> wordTerms = words.replace();
        for (String term : entry.terms(header.title(), header.speaker())) {
            wordTerms.add(TermBytes.word(header.space(), term));
        }
        Tabled tabled = entry.tabled();
        // A piece of an exported document can begin in the midst of a table.
        boolean beginsTable =
                tabled != null && (tabled.row().number() == 0 || entryAddress == Address.of(header.serial(), 1));
        int rows = Math.max(entry.facts().size(), wordTerms.isEmpty() && !beginsTable ? 0 : 1);
        for (int i = 0; i < rows; i++) {
            List<BytesRef> linkTerms = links.replace();
            List<BytesRef> tupleTerms = tuples.replace();
            List<BytesRef> markTerms = marks.replace();
            if (i < entry.facts().size()) {
                Tuple tuple = entry.facts().get(i).tuple();
                linkTerms.add(TermBytes.space(header.space()));
                TermBytes.marks(
                        header.space(), tuple.subject().key() + tuple.object().key(), markTerms);
                for (Direction direction : Direction.values()) {
                    Symbol from = tuple.source(direction);
                    Link link = new Link(tuple.relation(), direction);
                    linkTerms.add(TermBytes.link(header.space(), from, link));
                    tupleTerms.add(TermBytes.tuple(header.space(), from, link, tuple.target(direction)));
                }
            }
            boolean ends = i < entry.facts().size() && entry.facts().get(i).ends();
            place.setLongValue(2L * (entry.place() + i) + (ends ? 1 : 0));
            List<Field> fields = markTerms.isEmpty() ? row : markedRow;
            if (tabled != null && beginsTable && i == 0) {
                tables.replace().addAll(TableFinder.terms(header, entry, tabled.row()));
                fields = new ArrayList<>(fields);
                fields.add(new Field(TABLES, tables, type(false)));
            }
            sink.add(fields);
            wordTerms.clear();
        }
    }

    private static SortField descending(String field) {
        return new SortField(field, SortField.Type.LONG, true);
    }

    private static FieldType type(boolean scored) {
        FieldType type = new FieldType();
        type.setIndexOptions(scored ? IndexOptions.DOCS_AND_FREQS : IndexOptions.DOCS);
        type.setOmitNorms(!scored);
        type.freeze();
        return type;
    }

    /** Hands Lucene a list of finished terms. */
    private static final class TermList extends TokenStream {
        private final BytesTermAttribute attribute = addAttribute(BytesTermAttribute.class);
        private final List<BytesRef> terms = new ArrayList<>();
        private int next;

        List<BytesRef> replace() {
            terms.clear();
            return terms;
        }

        @Override
        public void reset() {
            next = 0;
        }

        @Override
        public boolean incrementToken() {
            if (next == terms.size()) {
                return false;
            }
            clearAttributes();
            attribute.setBytesRef(terms.get(next++));
            return true;
        }
    }
}

package dev.engram.index.internal.store;

import dev.engram.index.Symbol;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.EntityVersion;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.passages.Vector;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.lucene.document.BinaryDocValuesField;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.search.Sort;
import org.apache.lucene.search.SortField;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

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

    /** What a table is found by, on its first row; or a record. */
    static final String TABLES = "tables";

    /** A record's space, its entity, and the link back from each of its values. Its facts have no rows of their own. */
    static final String RECORDS = "records";

    /** What filters find a row by. */
    static final String LABELS = "labels";

    /** The terms of a passage, on a row of its own. In place of a term's frequency stands where the passage has it. */
    static final String PASSAGES = "passages";

    /** A {@link PassageRecord}. */
    static final String RECORD = "record";

    /** The signs of a passage's vector. */
    static final String SIGNS = "signs";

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

    private final TermList tables = new TermList();
    private final TermList records = new TermList();
    private final TermList labels = new TermList();
    private final TermList passageTerms = new TermList();
    private final PassageMaker passages = new PassageMaker();
    private final Field record = new BinaryDocValuesField(RECORD, new BytesRef());
    private final Field signs = new BinaryDocValuesField(SIGNS, new BytesRef());
    private long labelled;
    private @Nullable String labelledSpeaker;
    private final Field time = new NumericDocValuesField(TIME, 0);
    private final Field partition = new NumericDocValuesField(PARTITION, 0);
    private final Field offset = new NumericDocValuesField(OFFSET, 0);
    private final Field place = new NumericDocValuesField(PLACE, 0);
    private final Field address = new NumericDocValuesField(ADDRESS, 0);
    private final List<Field> everyRow = List.of(
            new Field(DOCUMENT, document, type(IndexOptions.DOCS)),
            new Field(LABELS, labels, type(IndexOptions.DOCS)),
            time,
            partition,
            offset,
            place,
            address);
    private final List<Field> row = with(
            everyRow,
            new Field(LINKS, links, type(IndexOptions.DOCS)),
            new Field(TUPLES, tuples, type(IndexOptions.DOCS)));

    /** Most rows have no marks, and an empty field costs time. */
    private final List<Field> markedRow = with(row, new Field(MARKS, marks, type(IndexOptions.DOCS)));

    private final Field tablesField = new Field(TABLES, tables, type(IndexOptions.DOCS));
    private final List<Field> recordRow = with(
            everyRow,
            new Field(RECORDS, records, type(IndexOptions.DOCS)),
            new Field(MARKS, marks, type(IndexOptions.DOCS)),
            tablesField);

    private final List<Field> passageRow =
            with(everyRow, new Field(PASSAGES, passageTerms, type(IndexOptions.DOCS_AND_FREQS)), record);
    private final List<Field> vectorRow = with(passageRow, signs);

    /** Takes a row, whose fields are good only during the call. */
    interface Sink {
        void add(List<Field> row) throws IOException;
    }

    /** A document's entries must come in order, and all of them. */
    void add(Sink sink, Header header, long entryAddress, Entry entry) throws IOException {
        label(header, header.speakerOf(entry));
        time.setLongValue(entry.order(header).time());
        address.setLongValue(entryAddress);
        EntityVersion version = entry.version();
        if (version == null) {
            addFacts(sink, header, entryAddress, entry);
        } else {
            addRecord(sink, header, entry, version);
        }
        for (PassageMaker.Made passage : passages.add(header, entryAddress, entry)) {
            addPassage(sink, header, passage);
        }
    }

    private void label(Header header, @Nullable String speaker) {
        if (labelled != header.serial() || !Objects.equals(labelledSpeaker, speaker)) {
            labelled = header.serial();
            labelledSpeaker = speaker;
            document.replace().add(TermBytes.document(header.serial()));
            labels.replace().addAll(Labels.of(header, speaker));
            partition.setLongValue(header.order().partition());
            offset.setLongValue(header.order().offset());
        }
    }

    private void addPassage(Sink sink, Header header, PassageMaker.Made passage) throws IOException {
        label(header, passage.speaker());
        time.setLongValue(passage.row().order().time());
        place.setLongValue(2L * passage.row().order().place());
        address.setLongValue(passage.row().address());
        passageTerms.replace();
        passage.terms().forEach((term, where) -> passageTerms.add(TermBytes.word(header.space(), term), where));
        record.setBytesValue(passage.record().toBytes());
        Vector vector = passage.record().vector();
        if (vector != null) {
            signs.setBytesValue(vector.signs());
        }
        sink.add(vector == null ? passageRow : vectorRow);
    }

    private void addRecord(Sink sink, Header header, Entry entry, EntityVersion version) throws IOException {
        StringBuilder keys = new StringBuilder(Symbol.of(version.entity()).key());
        entry.facts().forEach(fact -> keys.append(fact.tuple().object().key()));
        TermBytes.marks(header.space(), keys.toString(), marks.replace());
        records.replace().addAll(RecordFacts.terms(header.space(), entry.facts()));
        tables.replace().addAll(Records.terms(header.space(), version));
        place.setLongValue(2L * entry.place());
        sink.add(recordRow);
    }

    private void addFacts(Sink sink, Header header, long entryAddress, Entry entry) throws IOException {

        Tabled tabled = entry.tabled();
        // A piece of an exported document can begin in the midst of a table.
        boolean beginsTable =
                tabled != null && (tabled.row().number() == 0 || entryAddress == Address.of(header.serial(), 1));

        int rows = Math.max(entry.facts().size(), beginsTable ? 1 : 0);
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
                fields = with(fields, tablesField);
            }
            sink.add(fields);
        }
    }

    private static SortField descending(String field) {
        return new SortField(field, SortField.Type.LONG, true);
    }

    private static List<Field> with(List<Field> fields, Field... more) {
        return Stream.concat(fields.stream(), Stream.of(more)).toList();
    }

    private static FieldType type(IndexOptions options) {
        FieldType type = new FieldType();
        type.setIndexOptions(options);
        type.setOmitNorms(true);
        type.freeze();
        return type;
    }
}

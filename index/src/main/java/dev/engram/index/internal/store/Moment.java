package dev.engram.index.internal.store;

import dev.engram.index.EngramException;
import dev.engram.index.Filter;
import dev.engram.index.NoSuchSpaceException;
import dev.engram.index.internal.facts.Note;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IOSupplier;
import org.apache.lucene.util.IOUtils;

/** A Lucene reader and frozen tables at one position, which snapshots share. The last release closes both. */
final class Moment {
    private final Database database;
    private final long position;
    private final Tables tables;
    private final DirectoryReader reader;
    private final TableCache tableCache;
    private final EntityCache entityCache;
    private final EntityCache signatures = new EntityCache();
    private final List<Segment> segments = new ArrayList<>();
    private final Map<String, Slice> slices = new ConcurrentHashMap<>();
    private final Starts starts = new Starts();
    private final AtomicInteger references = new AtomicInteger(1);

    Moment(
            Database database,
            long position,
            Tables tables,
            DirectoryReader reader,
            FactCache cache,
            TableCache tableCache,
            EntityCache entityCache)
            throws IOException {
        this.database = database;
        this.position = position;
        this.tables = tables;
        this.reader = reader;
        this.tableCache = tableCache;
        this.entityCache = entityCache;
        for (LeafReaderContext leaf : reader.leaves()) {
            segments.add(new Segment(leaf, tables, cache));
        }
        segments.sort(Comparator.comparing(Segment::newest, Row.NEWEST_FIRST));
    }

    long position() {
        return position;
    }

    Tables tables() {
        return tables;
    }

    DirectoryReader reader() {
        return reader;
    }

    /** Throws {@link NoSuchSpaceException} if there is no such space. */
    Slice slice(String name) throws IOException {
        Slice known = slices.get(name);
        if (known != null) {
            return known;
        }
        SpaceRecord space = SpaceRecord.require(tables, name);
        List<Segment> having = new ArrayList<>(1);
        List<Segment> recording = new ArrayList<>(0);
        BytesRef any = TermBytes.space(space.number());
        Retractions retractions = new Retractions(tables, space.number(), entityCache);
        List<Segment> shown = retractions.without(tables, segments);
        for (Segment segment : shown) {
            boolean hasRecords = segment.terms(Rows.RECORDS).seekExact(any);
            if (hasRecords) {
                recording.add(segment);
            }
            if (hasRecords || segment.terms(Rows.LINKS).seekExact(any)) {
                having.add(segment);
            }
        }
        Slice slice = new Slice(
                space,
                Filter.NONE,
                shown,
                having,
                recording,
                starts,
                retractions,
                Optional.ofNullable(Header.find(tables, space.number(), Note.EXPIRY))
                        .flatMap(note -> Note.age(note.summary()))
                        .orElse(null));
        slices.put(name, slice);
        return slice;
    }

    TableCache tableCache() {
        return tableCache;
    }

    EntityCache entityCache() {
        return entityCache;
    }

    /** That of a whole collection, which is worked out once for a moment. */
    long signature(List<Object> key, IOSupplier<Long> making) throws IOException {
        return signatures.get(key, position, Long.class, making);
    }

    EngramException failure(IOException cause) {
        return database.failure("read", cause);
    }

    /** Takes a reference, unless the last one is gone. */
    boolean tryRetain() {
        return references.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
    }

    void release() {
        if (references.decrementAndGet() == 0) {
            IOUtils.closeWhileHandlingException(reader);
            tables.release();
        }
    }
}

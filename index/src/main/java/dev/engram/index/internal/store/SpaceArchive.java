package dev.engram.index.internal.store;

import dev.engram.index.Document;
import dev.engram.index.DocumentSummary;
import dev.engram.index.Limits;
import dev.engram.index.Order;
import dev.engram.index.Space;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.lucene.codecs.CodecUtil;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.OfflineSorter;
import org.jspecify.annotations.Nullable;

/** Reads one space's documents from frozen tables, which it releases when it is closed. */
public final class SpaceArchive implements Archive {
    /** A given fact counts as at least this, so that a piece stays within the limit on their number. */
    private static final int FACT_CHARACTERS = Limits.TEXT / Limits.GIVEN_FACTS + 1;

    private final Database database;
    private final Tables tables;
    private final SpaceRecord space;
    private final @Nullable SpaceRecord next;
    private final Ids rows;
    private boolean closed;

    public SpaceArchive(Database database, String name) {
        this.database = database;
        tables = Tables.frozen(database);
        try {
            space = SpaceRecord.require(tables, name);
            next = SpaceRecord.find(tables, name, true);
            rows = new Ids(tables, key -> open().get(Table.IDS, key));
        } catch (RuntimeException e) {
            tables.release();
            throw e;
        }
    }

    @Override
    public Space space() {
        return space.space();
    }

    @Override
    public synchronized List<DocumentVersion> versions(String prefix, @Nullable String after, int limit) {
        byte[] start = Table.key(space.number(), prefix);
        byte[] from = after == null ? start : Table.after(Ids.key(space.number(), after));
        // Nothing is known of how a sealed id starts.
        byte[] to = prefix.isEmpty() ? Table.key(space.number() + 1) : Table.endOfPrefix(start);
        List<DocumentVersion> versions = new ArrayList<>();
        try (Tables.Cursor ids = open().cursor(Table.IDS, from, to)) {
            while (versions.size() < limit && ids.next()) {
                if (Ids.target(ids.value()) == null) {
                    versions.add(describe(Ids.id(ids.key()), Version.read(ids.value())));
                }
            }
        }
        return versions;
    }

    @Override
    public synchronized Optional<DocumentVersion> version(String id) {
        return Optional.of(rows.find(space, id)).filter(Ids.Row::exists).map(row -> describe(row.id(), row.version()));
    }

    @Override
    public synchronized boolean isCopied(DocumentVersion version) {
        Ids.Row copy = next == null ? null : rows.find(next, version.id());
        // A local write takes its id out of the next generation, so a copy that is there is of this version.
        return copy != null
                && copy.exists()
                && (version.origin() == null || !copy.version().yieldsTo(version.origin(), !version.isLive()));
    }

    @Override
    public synchronized void forEachInOrder(Consumer<DocumentVersion> visitor) {
        try (Directory directory = Spill.of(database)) {
            String sorted = new OfflineSorter(directory, "orders").sort(writeOrders(directory));
            try (OfflineSorter.ByteSequencesReader orders = new OfflineSorter.ByteSequencesReader(
                    directory.openChecksumInput(sorted, IOContext.READONCE), sorted)) {
                for (BytesRef order = orders.next(); order != null; order = orders.next()) {
                    long serial = ByteBuffer.wrap(order.bytes).getLong(order.offset + order.length - Long.BYTES);
                    visitor.accept(version(Header.load(open(), serial).id()).orElseThrow());
                }
            }
        } catch (IOException e) {
            throw database.failure("read", e);
        }
    }

    @Override
    public synchronized Iterator<Document> pieces(DocumentVersion version, int characters) {
        Header header = Header.load(open(), version.serial());
        return new Iterator<>() {
            private int entry = 1;
            private boolean started;

            @Override
            public boolean hasNext() {
                return !started || entry <= header.entries();
            }

            @Override
            public Document next() {
                List<Entry> entries = read(header, entry, characters);
                started = true;
                entry += entries.size();
                return header.document(entries);
            }
        };
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            tables.release();
        }
    }

    private synchronized List<Entry> read(Header header, int first, int characters) {
        List<Entry> entries = new ArrayList<>();
        long size = 0;
        try (Tables.Cursor contents = open().cursor(
                        Table.CONTENTS, Address.key(header.serial(), first), Address.key(header.serial() + 1, 0))) {
            while (contents.next()) {
                Entry entry = Entry.read(contents.value());
                size += entry.kind() == Entry.Kind.GIVEN_FACT
                        ? Math.max(FACT_CHARACTERS, entry.passage().length())
                        : entry.gap().length() + entry.sentence().length();
                if (size > characters && !entries.isEmpty()) {
                    break;
                }
                entries.add(entry);
            }
        }
        if (entries.isEmpty() && first <= header.entries()) {
            throw database.failure("read", new IllegalStateException("a record is missing from " + Table.CONTENTS));
        }
        return entries;
    }

    /** Writes each live document's order and serial number, as bytes that sort as the orders do. */
    private String writeOrders(Directory directory) throws IOException {
        IndexOutput file = directory.createOutput("unsorted", IOContext.DEFAULT);
        try (OfflineSorter.ByteSequencesWriter orders = new OfflineSorter.ByteSequencesWriter(file);
                Tables.Cursor ids =
                        open().cursor(Table.IDS, Table.key(space.number()), Table.key(space.number() + 1))) {
            while (ids.next()) {
                Version version = Version.read(ids.value());
                if (version.isLive()) {
                    Order order = Header.load(tables, version.serial()).order();
                    orders.write(ByteBuffer.allocate(3 * Long.BYTES + Integer.BYTES)
                            .putLong(order.time() ^ Long.MIN_VALUE)
                            .putInt(order.partition())
                            .putLong(order.offset())
                            .putLong(version.serial())
                            .array());
                }
            }
            CodecUtil.writeFooter(file);
        }
        return file.getName();
    }

    private DocumentVersion describe(String id, Version version) {
        DocumentSummary document =
                version.isLive() ? Header.load(tables, version.serial()).summary() : null;
        return new DocumentVersion(id, version.serial(), document, version.origin());
    }

    /** A released RocksDB snapshot would crash the JVM. */
    private Tables open() {
        if (closed) {
            throw new IllegalStateException("The archive is closed.");
        }
        return tables;
    }
}

package dev.engram.index.internal.store;

import dev.engram.index.DiskFullException;
import dev.engram.index.EngramException;
import dev.engram.index.Findings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.index.LeafReaderContext;
import org.rocksdb.RocksDBException;

/** One check of a store: RocksDB against its checksums and its own counts, and then Lucene against RocksDB. */
public final class Inspection {
    private static final int MOST_FAULTS = 20;

    private final List<String> truth = new ArrayList<>();
    private final List<String> index = new ArrayList<>();
    private final RowDigest expected = new RowDigest();
    private final Rows rows = new Rows();
    private Counts total = Counts.NONE;

    private Inspection() {}

    public static Findings run(Database database, Indexer indexer, long position, boolean repair) {
        Inspection found = of(database, indexer, position);
        if (repair && !found.index.isEmpty() && found.truth.isEmpty()) {
            indexer.rebuild();
            found = of(database, indexer, position);
        }
        return new Findings(
                found.total.documents(), found.total.facts(), found.truth, found.index, indexer.takeWasRebuilt());
    }

    private static Inspection of(Database database, Indexer indexer, long position) {
        Inspection inspection = new Inspection();
        try {
            database.verify();
        } catch (RocksDBException e) {
            inspection.truth.add("RocksDB is damaged: " + e.getMessage());
            return inspection;
        }
        Moment moment;
        try {
            moment = indexer.moment(position);
        } catch (DiskFullException e) {
            throw e;
        } catch (EngramException e) {
            inspection.index.add(String.valueOf(e.getMessage()));
            return inspection;
        }
        try {
            inspection.readTruth(moment.tables());
            inspection.compare(moment, indexer);
        } catch (IOException e) {
            throw database.failure("check", e);
        } finally {
            moment.release();
        }
        return inspection;
    }

    private void readTruth(Tables tables) throws IOException {
        Map<Long, Counts> counts = new HashMap<>();
        try (Tables.Cursor ids = tables.cursor(Table.IDS, Table.key(0), Table.key(Long.MAX_VALUE))) {
            while (ids.next() && truth.size() < MOST_FAULTS) {
                Version version = Version.read(ids.value());
                if (version.isLive()) {
                    counts.merge(Table.number(ids.key()), readDocument(tables, ids.key(), version), Counts::plus);
                }
            }
        }
        for (SpaceRecord space : SpaceRecord.all(tables)) {
            String name = "The space \"" + space.space().name() + "\"";
            if (!space.counts().equals(counts.getOrDefault(space.number(), Counts.NONE))) {
                truth.add(name + " does not hold what its counts say.");
            }
            if (tables.get(Table.MODELS, Table.key(space.space().model())) == null) {
                truth.add(name + " has lost its model.");
            }
            total = space.isNext() ? total : total.plus(space.counts());
        }
    }

    private Counts readDocument(Tables tables, byte[] key, Version version) throws IOException {
        long serial = version.serial();
        Counts counts = Counts.EMPTY_DOCUMENT.of(Table.id(key));
        try (Tables.Cursor contents =
                tables.cursor(Table.CONTENTS, Address.key(serial, 0), Address.key(serial + 1, 0))) {
            boolean hasHeader = contents.next() && Table.number(contents.key()) == Address.of(serial, 0);
            Header header = hasHeader ? Header.read(serial, contents.value()) : null;
            while (header != null && contents.next()) {
                Entry entry = Entry.read(contents.value());
                counts = counts.plus(entry.counts());
                rows.add(expected::add, header, Table.number(contents.key()), entry);
            }
            if (header == null
                    || !header.counts().equals(counts)
                    || !Arrays.equals(key, Table.key(header.space(), header.id()))) {
                truth.add("The document \"" + Table.id(key) + "\" is not whole.");
            }
        }
        return counts;
    }

    private void compare(Moment moment, Indexer indexer) {
        RowDigest actual = new RowDigest();
        try {
            for (LeafReaderContext leaf : moment.reader().leaves()) {
                actual.add(leaf.reader());
            }
            indexer.verifyLastCommit();
        } catch (IOException | RuntimeException e) {
            index.add("The index is damaged: " + e);
            return;
        }
        if (actual.rows() != expected.rows()) {
            index.add("The index has " + actual.rows() + " rows, and should have " + expected.rows() + ".");
        } else if (!actual.matches(expected)) {
            index.add("The rows of the index differ from the facts and sentences.");
        }
    }
}

package dev.engram.index.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.index.Document;
import dev.engram.index.Space;
import dev.engram.index.internal.facts.Sentence;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What no read can reach any more is also gone from the tables. */
class LeftoversTest {
    private static final Space SPACE = new Space("default", "model");

    @TempDir
    Path folder;

    @Test
    void nothingStaysOfReplacedAbandonedOrHalfDroppedDocuments() throws IOException {
        Stage stage = new Stage("partition-0", true);
        try (Store store = Store.openOrCreate(folder)) {
            store.createSpace(SPACE, new byte[] {1});
            store.apply(List.of(put("a", 3, null), put("a", 2, null), put("long", 1500, null)));
            store.apply(List.of(put("a", 1, null), put("b", 1, new Origin(9, 0, 9))));
            store.apply(List.of(new Change.Part(Stage.temporary(), 0, document("abandoned", 2))));
            store.apply(List.of(
                    new Change.Part(stage, 0, document("restarted", 2)),
                    new Change.Part(stage, 0, document("b", 2)),
                    new Change.LastPart(stage, 1, put("b", 1, new Origin(8, 0, 8))),
                    new Change.Part(stage, 0, document("discarded", 2)),
                    new Change.Discard(stage),
                    new Change.Delete(SPACE.name(), "c", new Origin(10, 0, 10))));
        }
        assertThat(tablesInUse()).contains(Table.CONTENTS, Table.IDS, Table.STAGES, Table.MODELS);

        dropWithoutPurging();
        Store.open(folder).close();

        assertThat(tablesInUse()).containsExactly(Table.META);
        try (Directory directory = FSDirectory.open(folder.resolve("lucene"));
                DirectoryReader reader = DirectoryReader.open(directory)) {
            assertThat(reader.numDocs()).isZero();
        }
    }

    /** As a process that is killed while it drops a space. */
    private void dropWithoutPurging() {
        Database database = Database.open(StoreFolder.lock(folder, false));
        try (Edits edits = new Edits(database)) {
            Transaction transaction = new Transaction(edits, Tables.latest(database));
            transaction.dropSpace(SPACE.name(), false);
            transaction.dropUnusedModels();
            transaction.commit();
        } finally {
            database.release();
        }
    }

    private List<Table> tablesInUse() {
        Database database = Database.open(StoreFolder.lock(folder, false));
        List<Table> used = new ArrayList<>();
        for (Table table : Table.values()) {
            try (Tables.Cursor all = Tables.latest(database).cursor(table, new byte[0], new byte[] {-1})) {
                if (all.next()) {
                    used.add(table);
                }
            }
        }
        database.release();
        return used;
    }

    private static Change.Put put(String id, int sentences, Origin origin) {
        return new Change.Put(SPACE, document(id, sentences), origin);
    }

    private static EncodedDocument document(String id, int sentences) {
        return new EncodedDocument(
                Document.of(id, "x".repeat(sentences)),
                IntStream.range(0, sentences)
                        .mapToObj(i -> new Sentence(i, i + 1, List.of()))
                        .toList(),
                "encoder");
    }
}

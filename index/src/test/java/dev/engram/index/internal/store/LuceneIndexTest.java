package dev.engram.index.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.index.Document;
import dev.engram.index.Fact;
import dev.engram.index.Space;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Sentence;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.FilterDirectory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LuceneIndexTest {
    private static final Space SPACE = new Space("default", "model");

    @TempDir
    Path folder;

    @Test
    void writesGoOnWhileACommitWaitsForTheDiskAndAreNoPartOfIt() throws IOException {
        try (Store store = Store.openOrCreate(folder)) {
            store.createSpace(SPACE, new byte[] {1});
        }
        Database database = Database.open(StoreFolder.lock(folder, false));
        Semaphore disk = new Semaphore(0);
        try (Directory directory = new FilterDirectory(FSDirectory.open(folder.resolve("lucene"))) {
            @Override
            public void sync(Collection<String> names) throws IOException {
                // The one file that lists the others is synced under Lucene's lock.
                if (names.size() > 1) {
                    disk.acquireUninterruptibly();
                    disk.release();
                }
                super.sync(names);
            }
        }) {
            Ledger ledger = new Ledger(database);
            LuceneIndex index = LuceneIndex.open(database, Tables.latest(database), directory);
            ledger.apply(List.of(put("a", 2)));
            index.catchUp(Tables.latest(database));
            index.beginCommit();
            ledger.apply(List.of(put("a", 3), put("b", 4)));
            assertThat(rowsAfterCatchingUp(index, database)).isEqualTo(9);

            disk.release();
            index.abandon();
            try (DirectoryReader committed = DirectoryReader.open(directory)) {
                assertThat(committed.numDocs()).isEqualTo(3);
            }
            index = LuceneIndex.open(database, Tables.latest(database), directory);
            assertThat(rowsAfterCatchingUp(index, database)).isEqualTo(9);
            index.close();
        } finally {
            database.release();
        }
    }

    private static int rowsAfterCatchingUp(LuceneIndex index, Database database) throws IOException {
        index.catchUp(Tables.latest(database));
        try (DirectoryReader reader = index.reader()) {
            return reader.numDocs();
        }
    }

    private static Change.Put put(String id, int sentences) {
        return new Change.Put(
                SPACE,
                new EncodedDocument(
                        Document.of(id, "x".repeat(sentences)),
                        IntStream.range(0, sentences)
                                .mapToObj(i ->
                                        new Sentence(i, i + 1, List.of(new Fact(Tuple.of("x", "is", "x"), false, 1))))
                                .toList(),
                        "encoder"));
    }
}

package dev.engram.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.index.internal.store.Store;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckTest {
    @TempDir
    Path folder;

    @Test
    void anIndexThatLacksRowsOrHasOthersIsFoundAndRebuilt() throws IOException {
        try (Store store = Documents.storeWithSpace(folder)) {
            store.apply(List.of(Documents.put("a", "Mary went home"), Documents.put("b", "Mary went out")));
            assertThat(store.check(false)).isEqualTo(new Findings(2, 2, List.of(), List.of(), false));
        }
        // Lucene's checksums and its commit's name stay good, so opening notices nothing.
        try (Directory directory = FSDirectory.open(folder.resolve("lucene"));
                IndexWriter writer =
                        new IndexWriter(directory, new IndexWriterConfig().setMergePolicy(NoMergePolicy.INSTANCE));
                DirectoryReader reader = DirectoryReader.open(writer)) {
            assertThat(writer.tryDeleteDocument(reader, 0)).isPositive();
        }

        try (Store store = Store.open(folder)) {
            assertThat(Documents.placeOf(store, "Mary")).isEqualTo("home");
            assertThat(store.check(false).index()).containsExactly("The index has 3 rows, and should have 4.");
            assertThat(store.check(true)).isEqualTo(new Findings(2, 2, List.of(), List.of(), true));
            assertThat(Documents.placeOf(store, "Mary")).isEqualTo("out");
        }
    }

    @Test
    void anIndexThatIsRemovedFromAnOpenStoreIsFoundAndRebuilt() throws IOException {
        try (Store store = Documents.storeWithSpace(folder)) {
            store.apply(List.of(Documents.put("a", "Mary went home")));
            assertThat(Documents.placeOf(store, "Mary")).isEqualTo("home");
            Documents.removeLucene(folder);

            assertThat(store.check(false).index()).singleElement().asString().contains("damaged");
            assertThat(store.check(true).index()).isEmpty();
            assertThat(Documents.placeOf(store, "Mary")).isEqualTo("home");
        }
    }

    @Test
    void damageToTheTruthIsReportedAndNotPaperedOver() throws IOException {
        try (Store store = Documents.storeWithSpace(folder)) {
            store.apply(IntStream.range(0, 5000)
                    .mapToObj(i -> Documents.put("d" + i, "Mary went p" + i))
                    .toList());
            store.purge();
            try (Stream<Path> files = Files.list(folder.resolve("rocksdb"));
                    RandomAccessFile largest = new RandomAccessFile(
                            files.map(Path::toFile)
                                    .filter(file -> file.getName().endsWith(".sst"))
                                    .max(Comparator.comparingLong(File::length))
                                    .orElseThrow(),
                            "rw")) {
                largest.seek(largest.length() / 2);
                largest.write(new byte[64]);
            }

            assertThat(store.check(true).truth()).singleElement().asString().contains("RocksDB is damaged");
        }
    }
}

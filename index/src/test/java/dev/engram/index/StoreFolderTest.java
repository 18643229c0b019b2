package dev.engram.index;

import static dev.engram.index.Documents.SPACE;
import static dev.engram.index.Documents.placeOf;
import static dev.engram.index.Documents.put;
import static dev.engram.index.Documents.storeWithSpace;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.engram.index.internal.facts.WholeSpace;
import dev.engram.index.internal.store.Snapshot;
import dev.engram.index.internal.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.lucene.util.IOUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreFolderTest {
    @TempDir
    Path temporary;

    @Test
    void aNewerFormatIsRefusedAndLeftUntouched() throws IOException {
        Files.writeString(temporary.resolve("FORMAT"), "engram-store 3\n");
        assertThatThrownBy(() -> Store.openOrCreate(temporary))
                .isInstanceOf(EngramException.class)
                .hasMessageContainingAll("format 3", "newer Engram");
        assertThat(files(temporary)).containsExactly(temporary.resolve("FORMAT"));
    }

    @Test
    void whatIsNotAStoreIsRefusedAndLeftUntouched() throws IOException {
        Path notes = Files.writeString(temporary.resolve("notes.txt"), "mine");
        assertThatThrownBy(() -> Store.openOrCreate(temporary)).hasMessageContaining("is not an Engram store");
        assertThatThrownBy(() -> Store.openOrCreate(notes)).hasMessageContaining("is not an Engram store");
        assertThatThrownBy(() -> Store.open(temporary.resolve("typo"))).hasMessageContaining("There is no store at");
        assertThat(files(temporary)).containsExactly(notes);
    }

    @Test
    void aStoreIsInUseUntilItAndItsSnapshotsAreClosed() {
        Store store = storeWithSpace(temporary);
        store.apply(List.of(put("a", "Mary went home")));
        assertThatThrownBy(() -> Store.open(temporary)).hasMessageContaining("in use");
        Snapshot snapshot = store.snapshot();
        WholeSpace space = snapshot.space(SPACE.name());
        store.close();

        assertThatThrownBy(store::snapshot).hasMessage("The store is closed.");
        assertThatThrownBy(() -> Store.open(temporary)).hasMessageContaining("in use");
        assertThat(placeOf(snapshot, "Mary")).isEqualTo("home");
        snapshot.close();
        snapshot.close();
        assertThatThrownBy(() -> space.document("a")).hasMessage("The snapshot is closed.");
        Store.open(temporary).close();
    }

    @Test
    void damageToAnyFileOfLuceneIsMended() throws IOException {
        write(temporary, "Mary went home");
        int count = files(temporary.resolve("lucene")).size();
        assertThat(count).isGreaterThan(2);
        for (int i = 0; i < count; i++) {
            Path file = files(temporary.resolve("lucene")).get(i);
            byte[] bytes = Files.readAllBytes(file);
            for (int at = bytes.length / 2; at < bytes.length * 3 / 4; at++) {
                bytes[at] ^= 1;
            }
            Files.write(file, bytes);
            try (Store store = Store.open(temporary)) {
                assertThat(placeOf(store, "Mary")).isEqualTo("home");
            }
        }
    }

    @Test
    void anOldCopyOfLuceneOrAnotherStoresIsNotTrusted() throws IOException {
        Path mine = temporary.resolve("mine");
        Path other = temporary.resolve("other");
        write(mine, "Mary went home");
        write(other, "John went away");
        IOUtils.rm(mine.resolve("lucene"));
        Files.move(other.resolve("lucene"), mine.resolve("lucene"));
        try (Store store = Store.open(mine)) {
            assertThat(placeOf(store, "Mary")).isEqualTo("home");
            assertThat(placeOf(store, "John")).isNull();
        }

        Path old = Files.createDirectory(temporary.resolve("old"));
        for (Path file : files(mine.resolve("lucene"))) {
            Files.copy(file, old.resolve(file.getFileName()));
        }
        write(mine, "Mary went out");
        IOUtils.rm(mine.resolve("lucene"));
        Files.move(old, mine.resolve("lucene"));
        try (Store store = Store.open(mine)) {
            assertThat(placeOf(store, "Mary")).isEqualTo("out");
        }
    }

    @Test
    void aLostDatabaseDoesNotPassForAnEmptyStore() throws IOException {
        write(temporary, "Mary went home");
        IOUtils.rm(temporary.resolve("rocksdb"));
        assertThatThrownBy(() -> Store.openOrCreate(temporary))
                .isInstanceOf(EngramException.class)
                .hasMessageContaining("Cannot open the store");
    }

    private static void write(Path folder, String sentence) {
        try (Store store = storeWithSpace(folder)) {
            store.apply(List.of(put(sentence, sentence)));
        }
    }

    private static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        }
    }
}

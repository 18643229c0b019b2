package dev.engram.ingest;

import dev.engram.index.Document;
import dev.engram.index.Filter;
import dev.engram.index.Passage;
import dev.engram.machine.SearchOptions;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** One store with the default model for all the tests of a class, and a space for each test. */
abstract class SearchingFixture {
    static final Instant NOON = Instant.parse("2025-06-10T12:00:00Z");
    static Engram engram;

    final String space = "s" + UUID.randomUUID();

    @BeforeAll
    static void open(@TempDir Path store) {
        engram = Engram.openOrCreate(store, null);
    }

    @AfterAll
    static void close() {
        engram.close();
    }

    static Document said(String id, int minutes, String speaker, String text) {
        return Document.of(id, text).withSpeaker(speaker).at(NOON.plusSeconds(60L * minutes));
    }

    void write(Document... documents) {
        engram.write(space, List.of(documents));
    }

    List<Passage> search(String words) {
        return search(words, Filter.NONE);
    }

    List<Passage> search(String words, Filter filter) {
        return engram.search(space, words, SearchOptions.DEFAULT.withFilter(filter));
    }

    List<String> found(String words) {
        return search(words).stream().map(Passage::document).toList();
    }
}

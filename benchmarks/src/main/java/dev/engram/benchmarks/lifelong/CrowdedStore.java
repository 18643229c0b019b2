package dev.engram.benchmarks.lifelong;

import dev.engram.benchmarks.Timings;
import dev.engram.index.Document;
import dev.engram.index.Filter;
import dev.engram.index.Passage;
import dev.engram.index.Space;
import dev.engram.index.SpaceSnapshot;
import dev.engram.ingest.Engram;
import dev.engram.machine.SearchOptions;
import dev.engram.training.internal.english.search.RankingScores;
import dev.engram.training.internal.english.search.SearchSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A store with one space of a {@link Crowd}, in which other documents are hidden for a while. It is kept, since filling it takes long. */
final class CrowdedStore implements AutoCloseable {
    /** The hidden documents' ids start so. */
    static final String HIDDEN = "hidden/";

    static final Filter ONLY_HIDDEN = Filter.NONE.withPrefix(HIDDEN);

    final Engram engram;
    final StoreFiles files;

    CrowdedStore(Path stores, Path data, long size) throws IOException {
        this.files = new StoreFiles(stores.resolve(Long.toString(size)));
        this.engram = Engram.openOrCreate(files.folder(), null);
        engram.createSpace(Space.DEFAULT);
        hide(List.of());
        if (engram.read(Space.DEFAULT, SpaceSnapshot::stats).documents() < size) {
            Iterator<Document> crowd = new Crowd(data).documents(size);
            double seconds = StoredStory.ingest(engram, () -> crowd);
            System.err.printf(Locale.ROOT, "Stored %,d sentences, %,.0f a second.%n", size, size / seconds);
        }
        files.readIntoPageCache();
    }

    /** In the place of those that were hidden before. */
    void hide(List<Document> documents) {
        engram.deleteWhere(Space.DEFAULT, ONLY_HIDDEN, null);
        engram.write(
                Space.DEFAULT,
                documents.stream()
                        .map(document -> document.withId(HIDDEN + document.id()))
                        .toList());
    }

    /** The ids of the documents of the best ten passages. */
    List<String> search(String words, Filter filter) {
        return engram.search(Space.DEFAULT, words, SearchOptions.DEFAULT.withFilter(filter)).stream()
                .map(Passage::document)
                .toList();
    }

    /** Times a search, and scores it by the evidence among the hidden documents. */
    static void score(
            SearchSet.Query query, Function<String, List<String>> search, Timings timings, RankingScores scores) {
        scores.add(
                timings.time(() -> search.apply(query.text())),
                query.evidence().stream().map(id -> HIDDEN + id).collect(Collectors.toSet()));
    }

    @Override
    public void close() {
        engram.close();
    }
}

package dev.engram.ingest.internal;

import dev.engram.index.DocumentSummary;
import dev.engram.index.internal.store.Archive;
import dev.engram.index.internal.store.Store;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists a space's documents at one position, without its index. A space that does not exist has none. */
public final class LiveDocuments implements AutoCloseable {
    private final @Nullable Archive archive;

    public LiveDocuments(Store store, String space) {
        this.archive = store.space(space).isEmpty() ? null : store.archive(space);
    }

    public List<DocumentSummary> starting(String prefix) {
        return starting(prefix, Integer.MAX_VALUE);
    }

    /** Among the first so many ids that start so, of which some may be deleted. */
    public List<DocumentSummary> starting(String prefix, int limit) {
        return archive == null
                ? List.of()
                : archive.versions(prefix, null, limit).stream()
                        .flatMap(version -> Stream.ofNullable(version.document()))
                        .toList();
    }

    @Override
    public void close() {
        if (archive != null) {
            archive.close();
        }
    }
}

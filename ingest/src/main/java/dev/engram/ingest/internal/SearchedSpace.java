package dev.engram.ingest.internal;

import dev.engram.index.CitedFact;
import dev.engram.index.Document;
import dev.engram.index.DocumentSummary;
import dev.engram.index.Order;
import dev.engram.index.Page;
import dev.engram.index.Passage;
import dev.engram.index.Space;
import dev.engram.index.SpaceSnapshot;
import dev.engram.index.SpaceStats;
import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.WholeSpace;
import dev.engram.machine.internal.search.PassageSearch;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A space as library users read it: what its store lists, and the search that the machine adds. */
public record SearchedSpace(WholeSpace contents) implements SpaceSnapshot {
    @Override
    public List<Passage> search(String words, int limit, Order upTo) {
        return new PassageSearch(contents.passages(), words, contents.bound(upTo)).passages(limit, false);
    }

    @Override
    public Space space() {
        return contents.space();
    }

    @Override
    public SpaceStats stats() {
        return contents.stats();
    }

    @Override
    public Optional<Document> document(String id) {
        return contents.document(id);
    }

    @Override
    public Optional<DocumentSummary> summary(String id) {
        return contents.summary(id);
    }

    @Override
    public Page<DocumentSummary> documents(String prefix, @Nullable String cursor, int limit) {
        return contents.documents(prefix, cursor, limit);
    }

    @Override
    public Page<CitedFact> facts(@Nullable Symbol about, @Nullable String cursor, int limit) {
        return contents.facts(about, cursor, limit);
    }

    @Override
    public Page<CitedFact> factsOf(String id, @Nullable String cursor, int limit) {
        return contents.factsOf(id, cursor, limit);
    }
}

package dev.engram.ingest.internal;

import dev.engram.index.Citation;
import dev.engram.index.CitedFact;
import dev.engram.index.Document;
import dev.engram.index.DocumentSummary;
import dev.engram.index.Filter;
import dev.engram.index.Order;
import dev.engram.index.Page;
import dev.engram.index.Space;
import dev.engram.index.SpaceStats;
import dev.engram.index.Symbol;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.index.internal.facts.WholeSpace;
import dev.engram.index.internal.passages.PassageIndex;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How the default space reads before its first write, which is what binds it to a model. */
public record EmptySpace(Space space) implements WholeSpace {
    @Override
    public WholeSpace narrowed(Filter filter) {
        return this;
    }

    @Override
    public Order bound(Order upTo) {
        return upTo;
    }

    @Override
    public PassageIndex passages() {
        return PassageIndex.EMPTY;
    }

    @Override
    public SpaceStats stats() {
        return new SpaceStats(0, 0, 0, 0, space.model());
    }

    @Override
    public Optional<Document> document(String id) {
        return Optional.empty();
    }

    @Override
    public Optional<DocumentSummary> summary(String id) {
        return Optional.empty();
    }

    @Override
    public Page<DocumentSummary> documents(String prefix, @Nullable String cursor, int limit) {
        return new Page<>(List.of(), null);
    }

    @Override
    public Page<CitedFact> facts(@Nullable Symbol about, @Nullable String cursor, int limit) {
        return new Page<>(List.of(), null);
    }

    @Override
    public Page<CitedFact> factsOf(String id, @Nullable String cursor, int limit) {
        return new Page<>(List.of(), null);
    }

    @Override
    public Excerpt excerpt(StoredFact fact) {
        throw new IllegalArgumentException("The fact is of another space.");
    }

    @Override
    public Citation cite(StoredFact fact) {
        throw new IllegalArgumentException("The fact is of another space.");
    }

    @Override
    public boolean mayStart(Symbol start) {
        return false;
    }

    @Override
    public Map<Link, StoredFact> links(List<Symbol> symbols, Order upTo) {
        return Map.of();
    }

    @Override
    public boolean hasGivenFacts() {
        return false;
    }

    @Override
    public List<Symbol> resembling(Symbol name) {
        return List.of();
    }

    @Override
    public boolean mentions(Symbol symbol) {
        return false;
    }

    @Override
    public @Nullable StoredFact latest(Symbol from, Link link, Order upTo, @Nullable Symbol notTo) {
        return null;
    }

    @Override
    public List<StoredFact> latestOfEach(Symbol from, Link link, Order upTo, int limit) {
        return List.of();
    }

    @Override
    public List<StoredFact> newest(Symbol about, Order upTo, int limit) {
        return List.of();
    }

    @Override
    public List<Document> retractions(Tuple fact, @Nullable String document) {
        return List.of();
    }

    @Override
    public List<String> spentNotes() {
        return List.of();
    }

    @Override
    public Optional<Duration> expiry() {
        return Optional.empty();
    }
}

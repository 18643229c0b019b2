package dev.engram.query;

import dev.engram.index.Filter;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Metadata;
import dev.engram.index.Times;
import dev.engram.ingest.RecordMapping;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.core.UriInfo;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The parameters of a URL that several routes share, or that may be repeated. */
record QueryParameters(MultivaluedMap<String, String> all) {
    private static final Set<String> FILTERS = Set.of("speaker", "thread", "prefix", "since", "where");

    QueryParameters(UriInfo url) {
        this(url.getQueryParameters());
    }

    Filter filter() {
        String since = one("since");
        return new Filter(
                one("speaker"),
                one("thread"),
                Objects.requireNonNullElse(one("prefix"), ""),
                since == null ? null : Times.parse(since),
                all.getOrDefault("where", List.of()));
    }

    Metadata metadata() {
        return Metadata.ofPairs(all.getOrDefault("metadata", List.of()));
    }

    /** A misspelt parameter must not let a field through that was to be left out. */
    RecordMapping records() {
        refuseAllBut(Set.of("entity_from", "time_from", "collection", "missing", "omit", "metadata_from"));
        String missing = Objects.requireNonNullElse(one("missing"), "keeps");
        if (!missing.matches("keeps|ends")) {
            throw new InvalidInputException("\"missing\" must be keeps or ends");
        }
        return new RecordMapping(
                one("entity_from"),
                one("time_from"),
                one("collection"),
                missing.equals("ends"),
                all.getOrDefault("omit", List.of()),
                all.getOrDefault("metadata_from", List.of()));
    }

    /** Absent is false. */
    boolean flag(String name) {
        String value = Objects.requireNonNullElse(one(name), "false");
        if (!value.matches("(?i)true|false")) {
            throw new InvalidInputException("\"" + name + "\" must be true or false");
        }
        return Boolean.parseBoolean(value);
    }

    /** A misspelt filter must not widen a delete. */
    void refuseAllButFiltersAnd(String... others) {
        refuseAllBut(Stream.concat(FILTERS.stream(), Stream.of(others)).collect(Collectors.toSet()));
    }

    private void refuseAllBut(Set<String> known) {
        for (String name : all.keySet()) {
            if (!known.contains(name)) {
                throw new InvalidInputException("This route has no parameter \"" + name + "\".");
            }
        }
    }

    /** For a route that reads them from its body. */
    void refuseFilters() {
        if (!Collections.disjoint(all.keySet(), FILTERS)) {
            throw new InvalidInputException("This route takes its filters in the body, and not in the URL.");
        }
    }

    @Nullable
    String one(String name) {
        List<String> values = all.getOrDefault(name, List.of());
        if (values.size() > 1) {
            throw new InvalidInputException("Give \"" + name + "\" once.");
        }
        return values.isEmpty() ? null : values.get(0);
    }
}

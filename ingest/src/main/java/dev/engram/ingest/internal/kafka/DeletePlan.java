package dev.engram.ingest.internal.kafka;

import static java.util.Objects.requireNonNull;

import dev.engram.index.Filter;
import dev.engram.index.Space;
import dev.engram.index.internal.store.Archive;
import dev.engram.index.internal.store.DocumentVersion;
import dev.engram.index.internal.store.Origin;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Deletes the versions that a filter admits, from before a time. The delete takes the version's own place in order, so it removes exactly
 * that version, from whichever topic it came, and any later write wins over it.
 */
record DeletePlan(Catalog catalog, Filter filter, long before) implements SpaceWalk.Plan {
    @Override
    public boolean needs(Archive archive, DocumentVersion version) {
        return version.document() != null && version.document().time() < before && filter.admits(version.document());
    }

    @Override
    public Map<DocumentKey, List<FactsRecord>> records(
            Archive archive, SpaceState state, List<DocumentVersion> versions) {
        Map<DocumentKey, List<FactsRecord>> records = new LinkedHashMap<>();
        for (DocumentVersion version : versions) {
            Origin origin = requireNonNull(version.origin());
            for (Space generation : state.generations()) {
                DocumentKey key = new DocumentKey(generation, version.id(), origin.partition());
                records.put(key, FactsRecord.of(key, origin, List.of(), catalog.leadingParts(key)));
            }
        }
        return records;
    }
}

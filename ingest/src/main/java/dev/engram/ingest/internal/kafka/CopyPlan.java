package dev.engram.ingest.internal.kafka;

import static java.util.Objects.requireNonNull;

import dev.engram.index.Space;
import dev.engram.index.internal.store.Archive;
import dev.engram.index.internal.store.DocumentVersion;
import dev.engram.index.internal.store.EncodedDocument;
import dev.engram.index.internal.store.Lifecycle;
import dev.engram.index.internal.store.Origin;
import dev.engram.ingest.internal.Part;
import dev.engram.ingest.internal.PartEncoder;
import dev.engram.ingest.internal.text.Section;
import dev.engram.machine.internal.model.Encoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Fills a space's next generation with its versions, deletes included, each in its own place in order. */
record CopyPlan(Amendment amendment, Space next, Encoder encoder) implements SpaceWalk.Plan {
    @Override
    public boolean needs(Archive archive, DocumentVersion version) {
        return !archive.isCopied(version);
    }

    @Override
    public Map<DocumentKey, List<FactsRecord>> records(
            Archive archive, SpaceState state, List<DocumentVersion> versions) {
        if (!next.equals(state.next())) {
            throw Lifecycle.abandoned(next);
        }
        Map<DocumentVersion, Integer> counts = new LinkedHashMap<>();
        List<Part> parts = new ArrayList<>();
        long characters = 0;
        for (int i = 0; i < versions.size() && characters < Section.SIZE; i++) {
            int first = parts.size();
            if (versions.get(i).isLive()) {
                Part.forEach(archive, versions.get(i), parts::add);
            }
            counts.put(versions.get(i), parts.size() - first);
            characters += parts.subList(first, parts.size()).stream()
                    .mapToLong(Part::size)
                    .sum();
        }
        List<EncodedDocument> encoded = new PartEncoder(encoder).encodeUnless(amendment::isClosed, parts);
        amendment.checkOpen();
        Map<DocumentKey, List<FactsRecord>> records = new LinkedHashMap<>();
        int first = 0;
        for (Map.Entry<DocumentVersion, Integer> version : counts.entrySet()) {
            Origin origin = requireNonNull(version.getKey().origin());
            DocumentKey key = new DocumentKey(next, version.getKey().id(), origin.partition());
            int count = version.getValue();
            if (count - 1 > amendment.catalog().leadingParts(key)) {
                amendment.catalog().setLeadingParts(key, count - 1);
            }
            records.put(key, FactsRecord.of(key, origin, encoded.subList(first, first + count), 0));
            first += count;
        }
        return records;
    }
}

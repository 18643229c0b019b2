package dev.engram.ingest.internal.kafka;

import static java.util.Objects.requireNonNull;

import dev.engram.index.InvalidInputException;
import dev.engram.index.Space;
import dev.engram.index.SpacePatterns;
import dev.engram.index.internal.facts.EntityVersion;
import dev.engram.index.internal.store.Archive;
import dev.engram.index.internal.store.EncodedDocument;
import dev.engram.index.internal.store.Origin;
import dev.engram.index.internal.store.Store;
import dev.engram.ingest.internal.Models;
import dev.engram.ingest.internal.Part;
import dev.engram.ingest.internal.PartEncoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;

/** What some records of the sources turn into. */
final class EncoderBatch {
    /** A delete has no parts. */
    private record Entry(
            ConsumerRecord<byte[], byte[]> source,
            String id,
            Origin origin,
            List<Space> generations,
            List<Part> parts) {}

    private final List<Entry> entries = new ArrayList<>();
    private final List<DeadLetter> deadLetters = new ArrayList<>();
    private final List<ProducerRecord<byte[], byte[]>> output = new ArrayList<>();
    private final Map<DocumentKey, List<FactsRecord>> byKey = new LinkedHashMap<>();
    private final Map<String, SpaceState> assumed = new HashMap<>();
    private final Map<DocumentKey, Integer> leadingParts = new HashMap<>();
    private final Cluster cluster;
    private final Catalog catalog;
    private final Models models;
    private long records;
    private long bytes;
    private long sentences;
    private long sentencesWithoutFacts;

    EncoderBatch(Cluster cluster, Catalog catalog, Models models) {
        this.cluster = cluster;
        this.catalog = catalog;
        this.models = models;
    }

    void add(ConsumerRecord<byte[], byte[]> source, SourceTopic topic, long clock) {
        records++;
        bytes += Backlog.size(source);
        DocumentRecord record;
        List<Part> parts;
        try {
            record = source.topic().equals(cluster.documents())
                    ? DocumentRecord.read(source, topic, cluster.unknownFields())
                    : new MappedRecord(source, cluster.settings().mapping(), cluster.registry())
                            .read(topic.place(source), cluster.unknownFields());
            parts = record.document() == null ? List.of() : Part.of(record.document());
        } catch (InvalidInputException e) {
            deadLetters.add(new DeadLetter(source, topic.source(source.partition()), String.valueOf(e.getMessage())));
            return;
        }
        Origin origin = new Origin(clock, topic.source(source.partition()), source.offset());
        // A tombstone must not make a space, or a late one would bring a dropped space back.
        SpaceState state = stateFor(record.space(), origin, !parts.isEmpty());
        if (!state.voids(origin.partition(), origin.offset())) {
            entries.add(new Entry(source, record.id(), origin, state.generations(), parts));
        }
    }

    /** Returns false if it was told to stop first. */
    boolean encode(BooleanSupplier stopping) {
        Map<String, List<Part>> partsByModel = new HashMap<>();
        for (Entry entry : entries) {
            entry.generations()
                    .forEach(space -> partsByModel
                            .computeIfAbsent(space.model(), model -> new ArrayList<>())
                            .addAll(entry.parts()));
        }
        Map<String, Iterator<EncodedDocument>> encoded = new HashMap<>();
        for (Map.Entry<String, List<Part>> parts : partsByModel.entrySet()) {
            List<EncodedDocument> results = parts.getValue().isEmpty()
                    ? List.of()
                    : new PartEncoder(models.byHash(parts.getKey())).encodeUnless(stopping, parts.getValue());
            if (results.size() < parts.getValue().size()) {
                return false;
            }
            encoded.put(parts.getKey(), results.iterator());
        }
        entries.forEach(entry -> write(entry, encoded));
        if (!deadLetters.isEmpty()) {
            cluster.ensureDeadLetters();
            deadLetters.forEach(letter -> output.add(letter.write(cluster)));
        }
        return true;
    }

    /** The records to write, each source's in order. */
    List<ProducerRecord<byte[], byte[]>> output() {
        return output;
    }

    /** The same without the dead letters, for an {@link Amendment}. */
    Map<DocumentKey, List<FactsRecord>> amendments() {
        return byKey;
    }

    Map<String, SpaceState> assumed() {
        return assumed;
    }

    List<DeadLetter> deadLetters() {
        return deadLetters;
    }

    /** Takes out the records of other spaces, and says which they were. */
    Set<String> keepServed(SpacePatterns served) {
        Set<String> others = new LinkedHashSet<>();
        entries.removeIf(entry -> !entry.generations().isEmpty()
                && !served.covers(entry.generations().get(0).name())
                && others.add("the record at offset " + entry.source().offset() + " of "
                        + entry.source().topic() + "-" + entry.source().partition()));
        return others;
    }

    /** Takes out what something later has replaced or deleted, and returns how many records are left. */
    int keepCurrent(Store store) {
        entries.removeIf(entry -> entry.generations().isEmpty() || isOvertaken(entry, store));
        return entries.size();
    }

    private static boolean isOvertaken(Entry entry, Store store) {
        String space = entry.generations().get(0).name();
        if (store.space(space).isEmpty()) {
            return false;
        }
        try (Archive archive = store.archive(space)) {
            return Stream.concat(Stream.of(entry.id()), Stream.ofNullable(EntityVersion.entityIdOf(entry.id())))
                    .flatMap(id -> archive.version(id).stream())
                    .anyMatch(version ->
                            version.origin() != null && !version.origin().precedes(entry.origin()));
        }
    }

    long bytes() {
        return bytes;
    }

    /** Whether the catalog still says of its spaces what it said when their records were added. */
    boolean isCurrent() {
        return catalog.stillSays(assumed);
    }

    /** A count of parts is raised before the transaction and lowered after it, so a crash leaves it high enough. */
    void committed(Meters meters) {
        meters.encoded(records, deadLetters.size(), sentences, sentencesWithoutFacts);
        if (!deadLetters.isEmpty()) {
            meters.tellOf(deadLetters, cluster);
        }
        leadingParts.forEach((document, count) -> {
            if (count < catalog.leadingParts(document)) {
                catalog.setLeadingParts(document, count);
            }
        });
    }

    private SpaceState stateFor(String space, Origin origin, boolean binds) {
        SpaceState before = catalog.state(space);
        if (!binds || before.current() != null || before.voids(origin.partition(), origin.offset())) {
            assumed.putIfAbsent(space, before);
            return before;
        }
        SpaceState bound = catalog.change(
                space,
                state -> state.voids(origin.partition(), origin.offset())
                        ? state
                        : state.bound(space, models.forNewSpaces().hash()));
        assumed.putIfAbsent(space, bound);
        return bound;
    }

    private void write(Entry entry, Map<String, Iterator<EncodedDocument>> encoded) {
        Map<DocumentKey, List<EncodedDocument>> contents = new LinkedHashMap<>();
        List<ProducerRecord<byte[], byte[]>> written = new ArrayList<>();
        Map<DocumentKey, List<FactsRecord>> own = new LinkedHashMap<>();
        for (Space space : entry.generations()) {
            Iterator<EncodedDocument> results = requireNonNull(encoded.get(space.model()));
            DocumentKey key = new DocumentKey(space, entry.id(), entry.origin().partition());
            List<EncodedDocument> parts =
                    entry.parts().stream().map(part -> results.next()).toList();
            contents.put(key, parts);
            List<FactsRecord> made = FactsRecord.of(key, entry.origin(), parts, catalog.leadingParts(key));
            own.put(key, made);
            made.forEach(record -> written.add(record.write(cluster)));
        }
        try {
            written.forEach(cluster::checkSize);
        } catch (InvalidInputException e) {
            deadLetters.add(
                    new DeadLetter(entry.source(), entry.origin().partition(), "with its facts, " + e.getMessage()));
            return;
        }
        output.addAll(written);
        own.forEach((key, made) ->
                byKey.computeIfAbsent(key, first -> new ArrayList<>()).addAll(made));
        contents.forEach(this::account);
    }

    private void account(DocumentKey key, List<EncodedDocument> parts) {
        int leading = Math.max(0, parts.size() - 1);
        if (leading > catalog.leadingParts(key)) {
            catalog.setLeadingParts(key, leading);
        }
        if (catalog.leadingParts(key) > 0) {
            leadingParts.put(key, leading);
        }
        for (EncodedDocument part : parts) {
            sentences += part.sentences().size();
            sentencesWithoutFacts += part.sentences().stream()
                    .filter(sentence -> sentence.facts().isEmpty())
                    .count();
        }
    }
}

package dev.engram.ingest.internal.kafka;

import static java.util.Objects.requireNonNull;

import dev.engram.index.Space;
import dev.engram.index.internal.store.Archive;
import dev.engram.index.internal.store.DocumentVersion;
import dev.engram.index.internal.store.Store;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/**
 * Writes a tombstone for each key of the facts topic that no node needs: those of dropped spaces and old generations,
 * and those of a version that another source has replaced or deleted. Compaction then removes their text.
 */
final class Sweep {
    private static final int KEYS_AT_ONCE = 5000;

    private final Map<DocumentKey, Set<FactsRecord>> gathered = new LinkedHashMap<>();
    private final Cluster cluster;
    private final Store store;
    private final Amendment amendment;

    Sweep(Cluster cluster, Store store, Amendment amendment) {
        this.cluster = cluster;
        this.store = store;
        this.amendment = amendment;
    }

    void run() {
        List<Long> ends = amendment.settle();
        try (Scan scan = new Scan(cluster, true)) {
            for (TopicPartition partition : cluster.factsPartitions()) {
                scan.forEach(partition, 0, ends.get(partition.partition()), this::gather);
            }
        }
        erase();
    }

    private void gather(ConsumerRecord<byte[], byte[]> source) {
        if (FactsRecord.read(source) instanceof FactsRecord.Version version) {
            gathered.computeIfAbsent(version.key(), unused -> new HashSet<>())
                    .add(new FactsRecord.Erasure(version.key(), version.last() ? null : version.number()));
            if (gathered.size() >= KEYS_AT_ONCE) {
                erase();
            }
        }
    }

    /** A key is tried again if it was overtaken, since that may have been by a record which is then aborted. */
    private void erase() {
        while (!gathered.isEmpty()) {
            List<Long> seen = amendment.settle();
            Map<DocumentKey, List<FactsRecord>> records = new LinkedHashMap<>();
            gathered.keySet().stream()
                    .collect(Collectors.groupingBy(DocumentKey::space))
                    .forEach((space, keys) -> unneeded(space, keys)
                            .forEach(key -> records.put(key, List.copyOf(requireNonNull(gathered.get(key))))));
            gathered.keySet().retainAll(records.keySet());
            // A generation that has ended never comes back, so no change of the catalog can make these wrong.
            gathered.keySet().removeAll(amendment.write(records, seen, Map.of()));
        }
    }

    private List<DocumentKey> unneeded(String space, List<DocumentKey> keys) {
        List<Long> generations = amendment.catalog().state(space).generations().stream()
                .map(Space::generation)
                .toList();
        try (Archive archive = store.space(space).isPresent() ? store.archive(space) : null) {
            return keys.stream()
                    .filter(key ->
                            !generations.contains(key.generation()) || (archive != null && hasLost(key, archive)))
                    .toList();
        }
    }

    private static boolean hasLost(DocumentKey key, Archive archive) {
        return archive.space().generation() == key.generation()
                && archive.version(key.id())
                        .map(DocumentVersion::origin)
                        .filter(origin -> origin.partition() != key.source())
                        .isPresent();
    }
}

package dev.engram.ingest.internal.kafka;

import dev.engram.index.internal.facts.EntityVersion;
import dev.engram.index.internal.store.Origin;
import dev.engram.index.internal.store.Seal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;

/**
 * Takes deleted ids out of the keys of the facts topic and of the control topic. A delete's marker must stay, since a
 * node that was away learns of the delete from it, so it is written again under its {@linkplain Seal sealed} id. This
 * works from the topic alone, and so also for spaces that this node does not serve.
 */
final class Sealing {
    private static final int KEYS_AT_ONCE = 5000;

    /** Bounds the memory. With more markers than this, the topic is read several times. */
    private static final int MARKERS_A_PASS = 200_000;

    /** The keys whose last record is a delete that shows its id. */
    private final Map<DocumentKey, Origin> markers = new LinkedHashMap<>();

    /** Each large document's leading parts, by number. */
    private final Map<DocumentKey, Map<Integer, Origin>> parts = new HashMap<>();

    /** For those documents, the version that is whole. */
    private final Map<DocumentKey, Origin> whole = new HashMap<>();

    private final Cluster cluster;
    private final Amendment amendment;
    private boolean overflowed;

    Sealing(Cluster cluster, Amendment amendment) {
        this.cluster = cluster;
        this.amendment = amendment;
    }

    /** @param counts the catalog's counts of leading parts, from before the encoders caught up */
    void run(Map<DocumentKey, Integer> counts) {
        Catalog catalog = amendment.catalog();
        Seal seal = catalog.sealOrCreate();
        do {
            List<Long> seen = read();
            write(amendments(seal), seen);
        } while (overflowed);
        counts.forEach((key, count) -> {
            if (!whole.containsKey(key) && catalog.leadingParts(key) == count) {
                catalog.setLeadingParts(key, 0);
            }
        });
        catalog.setPurged(amendment.settle());
    }

    private List<Long> read() {
        markers.clear();
        parts.clear();
        whole.clear();
        overflowed = false;
        List<Long> ends = amendment.settle();
        try (Scan scan = new Scan(cluster, true)) {
            for (TopicPartition partition : cluster.factsPartitions()) {
                scan.forEach(partition, 0, ends.get(partition.partition()), source -> gather(FactsRecord.read(source)));
            }
            addDeletedVersions(scan, ends);
        }
        return ends;
    }

    /** A sealed delete cannot find an entity's versions, so each gets one of its own first. The entity's is sealed when none is left. */
    private void addDeletedVersions(Scan scan, List<Long> ends) {
        Map<DocumentKey, List<Origin>> deletes = new HashMap<>();
        markers.forEach((key, origin) -> {
            if (key.id().contains("@")) {
                deletes.computeIfAbsent(ofAnySource(key, key.id()), first -> new ArrayList<>())
                        .add(origin);
            }
        });
        Map<DocumentKey, Origin> versions = new LinkedHashMap<>();
        for (TopicPartition partition : deletes.isEmpty() ? List.<TopicPartition>of() : cluster.factsPartitions()) {
            scan.forEach(partition, 0, ends.get(partition.partition()), source -> {
                FactsRecord record = FactsRecord.read(source);
                if (record instanceof FactsRecord.Erasure erasure && erasure.part() == null) {
                    versions.remove(erasure.key());
                } else if (record instanceof FactsRecord.Version version && version.last()) {
                    String entity = EntityVersion.entityIdOf(version.key().id());
                    versions.remove(version.key());
                    if (entity != null
                            && version.contents() != null
                            && deletes.getOrDefault(ofAnySource(version.key(), entity), List.of()).stream()
                                    .anyMatch(version.origin()::precedes)) {
                        versions.put(version.key(), version.origin());
                    }
                }
            });
        }
        if (!versions.isEmpty()) {
            markers.clear();
            markers.putAll(versions);
            whole.keySet().removeAll(versions.keySet());
            overflowed = true;
        }
    }

    private static DocumentKey ofAnySource(DocumentKey key, String id) {
        return new DocumentKey(key.space(), id, key.generation(), 0);
    }

    private void gather(FactsRecord record) {
        if (record instanceof FactsRecord.Erasure erasure) {
            if (erasure.part() == null) {
                forget(erasure.key());
            } else if (parts.containsKey(erasure.key())) {
                parts.get(erasure.key()).remove(erasure.part());
            }
        } else if (record instanceof FactsRecord.Version version) {
            DocumentKey key = version.key();
            forget(key);
            if (!version.last()) {
                parts.computeIfAbsent(key, unused -> new HashMap<>()).put(version.number(), version.origin());
            } else if (version.number() > 0) {
                whole.put(key, version.origin());
            } else if (version.contents() == null && !Seal.isSealed(key.id())) {
                overflowed |= markers.size() == MARKERS_A_PASS;
                if (markers.size() < MARKERS_A_PASS) {
                    markers.put(key, version.origin());
                }
            }
        }
    }

    private void forget(DocumentKey key) {
        markers.remove(key);
        whole.remove(key);
    }

    private Map<DocumentKey, List<FactsRecord>> amendments(Seal seal) {
        Map<DocumentKey, List<FactsRecord>> records = new LinkedHashMap<>();
        markers.forEach((key, origin) -> {
            DocumentKey sealed =
                    new DocumentKey(key.space(), seal.of(key.space(), key.id()), key.generation(), key.source());
            List<FactsRecord> both = new ArrayList<>(FactsRecord.of(sealed, origin, List.of(), 0));
            both.add(new FactsRecord.Erasure(key, null));
            records.put(key, both);
        });
        // A later version removes as many parts as the catalog counts, so this finds any only if a count was too low.
        parts.forEach((key, origins) -> origins.forEach((number, origin) -> {
            if (!origin.equals(whole.get(key))) {
                records.computeIfAbsent(key, unused -> new ArrayList<>()).add(new FactsRecord.Erasure(key, number));
            }
        }));
        return records;
    }

    /** A key that was written meanwhile is left: it no longer holds what was deleted before this purge. */
    private void write(Map<DocumentKey, List<FactsRecord>> records, List<Long> seen) {
        Iterator<Map.Entry<DocumentKey, List<FactsRecord>>> left =
                records.entrySet().iterator();
        while (left.hasNext()) {
            Map<DocumentKey, List<FactsRecord>> batch = new LinkedHashMap<>();
            while (left.hasNext() && batch.size() < KEYS_AT_ONCE) {
                Map.Entry<DocumentKey, List<FactsRecord>> next = left.next();
                batch.put(next.getKey(), next.getValue());
            }
            amendment.checkOpen();
            amendment.write(batch, seen, Map.of());
        }
    }
}

package dev.engram.ingest.internal.kafka;

import dev.engram.ingest.UnavailableException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;

/**
 * Writes to the facts topic what a node has worked out from its own store, unless an encoder was first. It sends its
 * records in a transaction, reads what has come before them since the store's offsets, and commits only if none of
 * that has their keys. Otherwise compaction could keep an amended old version in place of a newer one.
 */
final class Amendment implements AutoCloseable {
    /** How long a node may stand still before a wait for it is given up. */
    private static final Duration STALL = Duration.ofSeconds(60);

    private final Cluster cluster;
    private final NodeProgress progress;
    private final Catalog catalog;
    private final Scan scan;
    private final KafkaProducer<byte[], byte[]> producer;
    private boolean started;

    Amendment(Cluster cluster, NodeProgress progress) {
        this.cluster = cluster;
        this.progress = progress;
        producer = cluster.clients().producer(cluster.settings().prefix() + ".amender-" + UUID.randomUUID());
        catalog = cluster.catalog();
        scan = new Scan(cluster, false);
    }

    Catalog catalog() {
        return catalog;
    }

    /** Waits until the store has all that the catalog and the facts topic have now, and returns its offsets. */
    List<Long> settle() {
        catalog.catchUp();
        await(Position.of(cluster.factsEnds(), catalog.position()));
        return progress.facts();
    }

    /** Waits until the store has every write that was acknowledged before this call, and returns that position. */
    Position awaitDocuments() {
        TopicDescription topic = cluster.documentsTopic();
        catalog.catchUp();
        Position position = Position.of(
                catalog.source(topic, cluster, false),
                cluster.topics().ends(topic.name(), topic.partitions().size()));
        await(position);
        return position;
    }

    /**
     * Returns the keys that were written.
     *
     * @param seen offsets that the store had reached before it was read
     * @param assumed what the records take the catalog to say; if it no longer does, none is written
     */
    Set<DocumentKey> write(
            Map<DocumentKey, List<FactsRecord>> records, List<Long> seen, Map<String, SpaceState> assumed) {
        return Clients.namingQuota(producer, () -> commit(records, seen, assumed));
    }

    private Set<DocumentKey> commit(
            Map<DocumentKey, List<FactsRecord>> records, List<Long> seen, Map<String, SpaceState> assumed) {
        Map<DocumentKey, List<FactsRecord>> left = new LinkedHashMap<>(records);
        List<Long> from = new ArrayList<>(seen);
        while (!left.isEmpty()) {
            Set<DocumentKey> taken = overtaken(left.keySet(), send(left.values()), from);
            catalog.catchUp();
            boolean current = catalog.stillSays(assumed);
            if (current && taken.isEmpty()) {
                producer.commitTransaction();
                return left.keySet();
            }
            producer.abortTransaction();
            // A document's generations change together or not at all.
            Set<String> ids = taken.stream().map(DocumentKey::id).collect(Collectors.toSet());
            left.keySet().removeIf(key -> !current || ids.contains(key.id()));
        }
        return Set.of();
    }

    boolean isClosed() {
        return progress.isClosed();
    }

    void checkOpen() {
        if (isClosed()) {
            throw new UnavailableException("This node is stopping. Run the command again to go on.", null);
        }
    }

    @Override
    public void close() {
        producer.close(Duration.ofSeconds(2));
        scan.close();
        catalog.close();
    }

    private void await(Position position) {
        long moved = System.nanoTime();
        for (List<Long> before = progress.facts(); !progress.await(position, Duration.ofSeconds(1)); ) {
            checkOpen();
            if (!before.equals(progress.facts())) {
                before = progress.facts();
                moved = System.nanoTime();
            } else if (System.nanoTime() - moved > STALL.toNanos()) {
                throw new UnavailableException(
                        "This node is not catching up with its stream. Check that an encoder is running.", null);
            }
        }
        checkOpen();
    }

    /** Begins a transaction, and returns the offsets that the records got in each partition. */
    private Map<Integer, NavigableSet<Long>> send(Collection<List<FactsRecord>> records) {
        if (!started) {
            producer.initTransactions();
            started = true;
        }
        List<ProducerRecord<byte[], byte[]>> written = records.stream()
                .flatMap(List::stream)
                .map(record -> record.write(cluster))
                .toList();
        written.forEach(cluster::checkSize);
        producer.beginTransaction();
        Map<Integer, NavigableSet<Long>> offsets = new HashMap<>();
        for (Future<RecordMetadata> receipt :
                written.stream().map(producer::send).toList()) {
            RecordMetadata stored = Clients.get(receipt);
            offsets.computeIfAbsent(stored.partition(), unused -> new TreeSet<>())
                    .add(stored.offset());
        }
        return offsets;
    }

    /** Records of open transactions count too, since they may yet be committed. */
    private Set<DocumentKey> overtaken(Set<DocumentKey> keys, Map<Integer, NavigableSet<Long>> own, List<Long> from) {
        Set<DocumentKey> taken = new HashSet<>();
        own.forEach((partition, offsets) -> {
            scan.forEach(cluster.factsPartitions().get(partition), from.get(partition), offsets.last() + 1, record -> {
                DocumentKey key = offsets.contains(record.offset()) ? null : DocumentKey.read(record.key());
                if (key != null && keys.contains(key)) {
                    taken.add(key);
                }
            });
            from.set(partition, offsets.last() + 1);
        });
        return taken;
    }
}

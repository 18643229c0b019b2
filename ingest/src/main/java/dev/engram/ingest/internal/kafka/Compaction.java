package dev.engram.ingest.internal.kafka;

import static java.util.Objects.requireNonNull;

import dev.engram.index.EngramException;
import dev.engram.ingest.UnavailableException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.apache.kafka.common.errors.PolicyViolationException;

/**
 * Has the brokers compact the facts and control topics now, and waits until they have. Kafka has no request for that. It
 * never compacts a partition's newest segment, begins a new one only when a record comes, and keeps a tombstone, with its
 * key, for a day. So this changes the topics' settings for a while, and keeps sending records that mean nothing.
 */
final class Compaction implements AutoCloseable {
    private static final Duration LAG = Duration.ofMillis(500);
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    /** The lag also bounds a segment's age. */
    private static final Map<String, String> HURRIED = Map.of(
            "max.compaction.lag.ms", Long.toString(LAG.toMillis()),
            "min.compaction.lag.ms", "0",
            "delete.retention.ms", "0");

    private final Set<String> changed = new HashSet<>();
    private final Cluster cluster;
    private final Amendment amendment;
    private final Admin admin;
    private final KafkaProducer<byte[], byte[]> producer;
    private final Scan scan;

    Compaction(Cluster cluster, Amendment amendment) {
        this.cluster = cluster;
        this.amendment = amendment;
        admin = cluster.clients().admin();
        producer = cluster.clients().producer(null);
        scan = new Scan(cluster, false);
    }

    /** A tombstone goes in the second pass over it. When the newest one is gone, so is all that it should take along. */
    void run() {
        List<String> topics = List.of(cluster.facts(), cluster.control());
        List<TopicPartition> partitions = new ArrayList<>(cluster.factsPartitions());
        partitions.add(new TopicPartition(cluster.control(), 0));
        Map<TopicPartition, Long> waiting = new HashMap<>();
        String name = UUID.randomUUID().toString();
        partitions.forEach(partition -> waiting.put(partition, send(partition, name)));
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        try {
            while (!waiting.isEmpty()) {
                if (System.nanoTime() - deadline > 0) {
                    throw new UnavailableException(
                            "The brokers have not compacted " + waiting.keySet() + " in " + PATIENCE.toMinutes()
                                    + " minutes, so deleted documents can still be read there. Check that their log"
                                    + " cleaner is running, and purge again.",
                            null);
                }
                amendment.checkOpen();
                // Each time, since another node's purge may have ended.
                topics.forEach(this::hurry);
                LockSupport.parkNanos(LAG.toNanos());
                waiting.keySet().forEach(partition -> send(partition, ""));
                waiting.entrySet().removeIf(last -> isGone(last.getKey(), last.getValue()));
            }
        } finally {
            topics.forEach(this::restore);
        }
    }

    @Override
    public void close() {
        scan.close();
        producer.close(Duration.ZERO);
        admin.close(Duration.ZERO);
    }

    private long send(TopicPartition partition, String name) {
        // No space has this name, and no generation this number.
        DocumentKey key = new DocumentKey("#", name, 0, partition.partition());
        return Clients.get(producer.send(
                        partition.topic().equals(cluster.control())
                                ? Catalog.filler(partition.topic(), name)
                                : new FactsRecord.Erasure(key, null).write(cluster)))
                .offset();
    }

    private boolean isGone(TopicPartition partition, long offset) {
        List<Long> found = new ArrayList<>();
        scan.forEach(partition, offset, offset + 1, record -> found.add(record.offset()));
        return found.isEmpty();
    }

    /** The usual settings wait in the control topic, so that they outlive a purge that is killed. */
    private void hurry(String topic) {
        Map<String, String> own = ownSettings(topic);
        if (own.equals(HURRIED)) {
            return;
        }
        amendment.catalog().setUsualSettings(topic, new Catalog.TopicSettings(own));
        try {
            set(topic, HURRIED);
            changed.add(topic);
        } catch (PolicyViolationException | InvalidConfigurationException | InvalidRequestException e) {
            throw new EngramException(
                    "Deleted documents can be read in " + topic + " until Kafka compacts it, because the brokers refuse"
                            + " to do that now: " + e.getMessage() + " Let this client set " + new TreeMap<>(HURRIED)
                            + " on that topic, and purge again.",
                    e);
        }
    }

    /** A broker may not have heard of the last change yet, so its word alone does not settle whether there was one. */
    private void restore(String topic) {
        if (changed.contains(topic) || ownSettings(topic).equals(HURRIED)) {
            amendment.catalog().catchUp();
            amendment.catalog().usualSettings(topic).ifPresent(usual -> set(topic, usual.values()));
        }
    }

    private Map<String, String> ownSettings(String topic) {
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        return requireNonNull(
                        Clients.get(admin.describeConfigs(List.of(resource)).all())
                                .get(resource))
                .entries()
                .stream()
                .filter(entry -> HURRIED.containsKey(entry.name())
                        && entry.source() == ConfigEntry.ConfigSource.DYNAMIC_TOPIC_CONFIG)
                .collect(Collectors.toMap(ConfigEntry::name, ConfigEntry::value));
    }

    /** A setting that has no value here goes back to the brokers' own. */
    private void set(String topic, Map<String, String> values) {
        List<AlterConfigOp> changes = HURRIED.keySet().stream()
                .map(name -> new AlterConfigOp(
                        new ConfigEntry(name, values.get(name)),
                        values.containsKey(name) ? AlterConfigOp.OpType.SET : AlterConfigOp.OpType.DELETE))
                .toList();
        Clients.get(admin.incrementalAlterConfigs(Map.of(new ConfigResource(ConfigResource.Type.TOPIC, topic), changes))
                .all());
    }
}

package dev.engram.ingest.internal.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.broker.BrokerProcess;
import dev.engram.ingest.Engram;
import dev.engram.ingest.KafkaEncoder;
import dev.engram.ingest.KafkaSettings;
import dev.engram.machine.Model;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test topics of its own, with two partitions, on a real broker, and closes what it starts. */
@Timeout(180)
@Tag("broker")
abstract class StreamFixture {
    static final Model STORIES = Model.load("stories");
    static final Duration PATIENCE = Duration.ofSeconds(90);
    static final long START = System.currentTimeMillis() - 60_000;

    final List<String> notices = new CopyOnWriteArrayList<>();
    final Deque<AutoCloseable> started = new ArrayDeque<>();
    KafkaSettings settings;
    Cluster cluster;
    Admin admin;
    Producer<byte[], byte[]> producer;

    @TempDir
    Path folder;

    @BeforeEach
    void createTopics() throws IOException {
        settings = new KafkaSettings(
                BrokerProcess.servers(), "t" + UUID.randomUUID(), 2, Files.createDirectory(folder.resolve("models")));
        cluster = own(Cluster.connect(settings, notices::add));
        admin = own(cluster.clients().admin());
        producer = own(cluster.clients().producer(null));
    }

    @AfterEach
    void closeAll() throws Exception {
        while (!started.isEmpty()) {
            started.pop().close();
        }
    }

    <T extends AutoCloseable> T own(T closeable) {
        started.push(closeable);
        return closeable;
    }

    Engram node(String name, boolean encode) {
        return node(name, encode, settings);
    }

    Engram node(String name, boolean encode, KafkaSettings kafka) {
        return own(Engram.connect(folder.resolve(name), STORIES, kafka, encode, notices::add));
    }

    KafkaEncoder encoder(KafkaSettings kafka) {
        return own(KafkaEncoder.start(kafka, STORIES, notices::add));
    }

    /** The timestamp is counted from a recent moment, or the broker's retention would remove the record. */
    void send(int partition, long timestamp, String key, String value) {
        send(new ProducerRecord<>(cluster.documents(), partition, START + timestamp, bytes(key), bytes(value)));
    }

    void send(ProducerRecord<byte[], byte[]> record) {
        Clients.get(producer.send(record));
    }

    String userTopic(int partitions) {
        String name = settings.prefix() + "-own";
        cluster.topics().findOrCreate(name, partitions, Map.of());
        return name;
    }

    /** Waits until a node has all that the documents topic and some others hold. */
    void awaitAll(Engram node, String... others) {
        try (Catalog catalog = cluster.catalog()) {
            catalog.catchUp();
            for (String name : Stream.concat(Stream.of(cluster.documents()), Stream.of(others))
                    .toList()) {
                TopicDescription topic = cluster.topics().find(name).orElseThrow();
                List<Long> ends = cluster.topics().ends(name, topic.partitions().size());
                node.await(
                        Position.of(catalog.source(topic, cluster, false), ends).token(cluster.tag()), PATIENCE);
            }
            catalog.catchUp();
            node.await(Position.of(cluster.factsEnds(), catalog.position()).token(cluster.tag()), PATIENCE);
        }
    }

    /** A topic's committed records, a partition after another. */
    List<ConsumerRecord<byte[], byte[]>> records(String topic) {
        int count = cluster.topics().find(topic).orElseThrow().partitions().size();
        List<Long> starts = cluster.topics().starts(topic, count);
        List<Long> ends = cluster.topics().ends(topic, count);
        List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
        try (Scan scan = new Scan(cluster, true)) {
            for (int i = 0; i < count; i++) {
                scan.forEach(new TopicPartition(topic, i), starts.get(i), ends.get(i), records::add);
            }
        }
        return records;
    }

    /** What compaction would leave of the facts topic's documents. */
    Map<String, String> compactedFacts() {
        Map<String, String> latest = new HashMap<>();
        records(cluster.facts())
                .forEach(record -> latest.compute(text(record.key()), (key, old) -> text(record.value())));
        latest.keySet().removeIf(key -> key.startsWith("#"));
        return latest;
    }

    /** Has the broker compact the facts topic, with tombstones kept for no time, until some words are gone from it. */
    void compactAway(String words, Engram node) {
        configure(
                cluster.facts(),
                Map.of("segment.ms", "100", "min.cleanable.dirty.ratio", "0.0", "delete.retention.ms", "0"));
        eventually(() -> {
            // The newest segment is never compacted, so each partition needs a later record.
            send(0, 0, "ticks/0", "{\"facts\": []}");
            send(1, 0, "ticks/1", "{\"facts\": []}");
            awaitAll(node);
            return records(cluster.facts()).stream()
                    .noneMatch(record ->
                            record.value() != null && text(record.value()).contains(words));
        });
    }

    void configure(String topic, Map<String, String> config) {
        List<AlterConfigOp> changes = config.entrySet().stream()
                .map(entry ->
                        new AlterConfigOp(new ConfigEntry(entry.getKey(), entry.getValue()), AlterConfigOp.OpType.SET))
                .toList();
        Clients.get(admin.incrementalAlterConfigs(Map.of(new ConfigResource(ConfigResource.Type.TOPIC, topic), changes))
                .all());
        eventually(() -> cluster.topics().config(topic).entrySet().containsAll(config.entrySet()));
    }

    void deleteTopic(String topic) {
        Uuid id = cluster.topics().find(topic).orElseThrow().topicId();
        Clients.get(admin.deleteTopics(List.of(topic)).all());
        eventually(() -> cluster.topics()
                .find(topic)
                .filter(now -> now.topicId().equals(id))
                .isEmpty());
    }

    void awaitNotice(String words) {
        eventually(() -> notices.stream().anyMatch(notice -> notice.contains(words)));
    }

    static String export(Engram node, String space) throws IOException {
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        node.operations().export(space, lines, notice -> {});
        return lines.toString(UTF_8);
    }

    static RuntimeException failureOf(CompletionStage<RuntimeException> failure) {
        return failure.toCompletableFuture().orTimeout(90, TimeUnit.SECONDS).join();
    }

    void eventually(BooleanSupplier condition) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.getAsBoolean()) {
            assertThat(deadline - System.nanoTime())
                    .as("time left; notices: %s", notices)
                    .isPositive();
            LockSupport.parkNanos(100_000_000);
        }
    }

    static String header(ConsumerRecord<byte[], byte[]> record, String name) {
        return text(record.headers().lastHeader(name).value());
    }

    static byte[] bytes(String text) {
        return text == null ? null : text.getBytes(UTF_8);
    }

    static String text(byte[] bytes) {
        return bytes == null ? null : new String(bytes, UTF_8);
    }
}

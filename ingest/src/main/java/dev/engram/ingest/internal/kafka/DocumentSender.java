package dev.engram.ingest.internal.kafka;

import dev.engram.index.InvalidInputException;
import dev.engram.index.Times;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.jspecify.annotations.Nullable;

/** Writes a node's documents and deletes to the documents topic. Any thread may use it. */
final class DocumentSender implements AutoCloseable {
    private final AtomicLong clock = new AtomicLong();
    private final Cluster cluster;
    private final Function<TopicDescription, SourceTopic> numbering;
    private final KafkaProducer<byte[], byte[]> producer;
    private volatile @Nullable SourceTopic topic;

    DocumentSender(Cluster cluster, Function<TopicDescription, SourceTopic> numbering) {
        this.cluster = cluster;
        this.numbering = numbering;
        producer = cluster.clients().producer(null);
    }

    /** The time of a document that has none: now, and later than the last. */
    long now() {
        return clock.accumulateAndGet(Times.micros(Instant.now()), (last, now) -> Math.max(last + 1, now));
    }

    /** Returns once Kafka has the records. None is sent if one is too large. */
    Position send(List<DocumentRecord> records) {
        return Clients.namingQuota(producer, () -> write(records));
    }

    private Position write(List<DocumentRecord> records) {
        List<ProducerRecord<byte[], byte[]>> checked =
                records.stream().map(this::checked).toList();
        // Offsets start afresh in a topic that was made again, so each position must say which topic it is of.
        Supplier<Map<String, TopicDescription>> described = cluster.topics().ask(List.of(cluster.documents()));
        List<Future<RecordMetadata>> sent = new ArrayList<>();
        for (ProducerRecord<byte[], byte[]> record : checked) {
            Future<RecordMetadata> receipt = producer.send(record);
            // Without a broker every send would block for its own timeout, so stop at the first that has failed.
            if (receipt.isDone()) {
                Clients.get(receipt);
            }
            sent.add(receipt);
        }
        List<RecordMetadata> stored = sent.stream().map(Clients::get).toList();
        SourceTopic source = source(described.get().get(cluster.documents()));
        Map<String, Long> offsets = new HashMap<>();
        stored.forEach(record ->
                offsets.merge(Position.source(source.source(record.partition())), record.offset() + 1, Math::max));
        return new Position(offsets);
    }

    @Override
    public void close() {
        producer.close(Duration.ofSeconds(5));
    }

    private SourceTopic source(@Nullable TopicDescription now) {
        SourceTopic known = topic;
        if (known == null || !known.describes(now)) {
            known = numbering.apply(now == null ? cluster.documentsTopic() : now);
            topic = known;
        }
        return known;
    }

    private ProducerRecord<byte[], byte[]> checked(DocumentRecord source) {
        ProducerRecord<byte[], byte[]> record = source.write(
                cluster.documents(),
                () -> producer.partitionsFor(cluster.documents()).size());
        try {
            cluster.checkSize(record);
        } catch (InvalidInputException e) {
            throw new InvalidInputException("The document \"" + source.id() + "\" is too large: " + e.getMessage());
        }
        return record;
    }
}

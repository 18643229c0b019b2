package dev.engram.benchmarks.stream;

import static java.util.Objects.requireNonNull;

import dev.engram.broker.BrokerProcess;
import dev.engram.index.Document;
import dev.engram.index.Space;
import dev.engram.index.SpaceSnapshot;
import dev.engram.ingest.Engram;
import dev.engram.ingest.KafkaSettings;
import dev.engram.ingest.json.DocumentJson;
import dev.engram.machine.Model;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** A producer, a real broker, and a node in this process that encodes and follows a topic of one partition. */
public final class Pipeline implements AutoCloseable {
    private final KafkaSettings settings;
    private final KafkaProducer<String, String> producer;
    private final Engram node;
    private long sent;

    public Pipeline(Path store, Model model) throws IOException {
        settings = new KafkaSettings(BrokerProcess.servers(), "b" + UUID.randomUUID(), 1, null);
        node = Engram.connect(store, model, settings, true, System.err::println);
        producer = new KafkaProducer<>(
                Map.<String, Object>of("bootstrap.servers", settings.servers(), "batch.size", 1 << 17),
                new StringSerializer(),
                new StringSerializer());
        node.createSpace(Space.DEFAULT);
    }

    public Engram node() {
        return node;
    }

    /** Returns when all are in the store. */
    public void ingest(Iterable<Document> documents) {
        documents.forEach(this::send);
        drain();
    }

    /** Hands a document with a new id to the producer. */
    void send(Document document) {
        sent++;
        var unused = producer.send(new ProducerRecord<>(
                settings.prefix() + ".documents",
                document.id(),
                DocumentJson.write(document).toString()));
    }

    /** Waits until the store has all that was sent, without making it open a snapshot. */
    private void drain() {
        producer.flush();
        while (requireNonNull(node.operations().stats().get(Space.DEFAULT)).documents() < sent) {
            checkRunning();
            Fleet.rest(5);
        }
    }

    /** How many documents a question would see now. */
    long answerable() {
        checkRunning();
        return node.read(Space.DEFAULT, SpaceSnapshot::stats).documents();
    }

    @Override
    public void close() {
        producer.close();
        node.close();
    }

    private void checkRunning() {
        if (node.failure().toCompletableFuture().isDone()) {
            throw node.failure().toCompletableFuture().join();
        }
    }
}

package dev.engram.benchmarks.stream;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** Keeps a fleet busy: clients write through the nodes, and a producer puts unreadable records among theirs. Another writes to a topic of events. */
final class Traffic implements AutoCloseable {
    private static final int CLIENTS = 3;
    private static final int PAUSE_MILLIS = 40;

    final List<Client> clients = new ArrayList<>();

    /** Where the broker put the unreadable records that it acknowledged, as {@code partition:offset}. */
    final Set<String> unreadable = ConcurrentHashMap.newKeySet();

    final RecordTraffic records;

    private final List<CompletableFuture<Void>> running = new ArrayList<>();
    private final KafkaProducer<String, String> producer;
    private volatile boolean stopping;

    Traffic(Fleet fleet, long seed) {
        AtomicInteger people = new AtomicInteger();
        for (int i = 0; i < CLIENTS; i++) {
            Client client = new Client(List.copyOf(fleet.nodes), seed * CLIENTS + i, people::getAndIncrement);
            clients.add(client);
            repeat(client::step, PAUSE_MILLIS);
        }
        producer = new KafkaProducer<>(fleet.client(), new StringSerializer(), new StringSerializer());
        repeat(this::sendUnreadable, 5 * PAUSE_MILLIS);
        records = new RecordTraffic(fleet, seed);
        repeat(records::send, PAUSE_MILLIS);
    }

    /** Throws what a client met that no fault excuses. */
    @Override
    public void close() {
        stopping = true;
        try (producer;
                records) {
            running.forEach(CompletableFuture::join);
        }
    }

    private void sendUnreadable() {
        var unused = producer.send(
                new ProducerRecord<>(Fleet.DOCUMENTS, "bad-" + unreadable.size(), "{\"text\": "), (stored, failure) -> {
                    if (failure == null) {
                        unreadable.add(stored.partition() + ":" + stored.offset());
                    }
                });
    }

    private void repeat(Runnable step, int pauseMillis) {
        running.add(CompletableFuture.runAsync(
                () -> {
                    while (!stopping) {
                        step.run();
                        Fleet.rest(pauseMillis);
                    }
                },
                task -> new Thread(task).start()));
    }
}

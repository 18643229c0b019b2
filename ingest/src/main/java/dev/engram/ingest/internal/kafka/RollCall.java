package dev.engram.ingest.internal.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.engram.ingest.internal.Models;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.TopicPartition;

/**
 * Asks a stream's running processes who lacks a model, and answers that question. Both are {@linkplain Catalog#filler fillers} of the
 * control topic, which have all in their keys, and so leave nothing behind. One thread uses it.
 */
final class RollCall implements AutoCloseable {
    /** A process listens every second or so. */
    private static final Duration WAIT = Duration.ofSeconds(6);

    private static final Pattern CALL = Pattern.compile("filler/call/([0-9a-f-]{36})/([0-9a-f]{64})");

    private final Cluster cluster;
    private final Consumer<byte[], byte[]> consumer;

    /** It hears what is said from now on. */
    RollCall(Cluster cluster) {
        this.cluster = cluster;
        long end = cluster.topics().ends(cluster.control(), 1).get(0);
        TopicPartition control = new TopicPartition(cluster.control(), 0);
        consumer = cluster.clients().reader(Map.of("max.poll.records", 8192));
        consumer.assign(List.of(control));
        consumer.seek(control, end);
    }

    /** Their names, for people. */
    List<String> lacking(String model) {
        String call = UUID.randomUUID().toString();
        say("call/" + call + "/" + model);
        String reply = "filler/lack/" + call + "/";
        List<String> names = new ArrayList<>();
        for (long end = System.nanoTime() + WAIT.toNanos(); System.nanoTime() - end < 0; ) {
            heard().filter(key -> key.startsWith(reply)).forEach(key -> names.add(key.substring(reply.length())));
        }
        return names;
    }

    void answer(Models models) {
        heard().map(CALL::matcher)
                .filter(call -> call.matches() && !models.has(call.group(2)))
                .forEach(call -> say("lack/" + call.group(1) + "/process "
                        + ManagementFactory.getRuntimeMXBean().getName()));
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
    }

    private Stream<String> heard() {
        return StreamSupport.stream(consumer.poll(Duration.ofMillis(100)).spliterator(), false)
                .map(record -> new String(record.key(), UTF_8));
    }

    private void say(String words) {
        try (Producer<byte[], byte[]> producer = cluster.clients().producer(null)) {
            Clients.get(producer.send(Catalog.filler(cluster.control(), words)));
        }
    }
}

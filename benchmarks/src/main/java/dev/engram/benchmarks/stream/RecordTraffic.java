package dev.engram.benchmarks.stream;

import dev.engram.ingest.json.JsonFields;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Writes records and tombstones of a few entities to a user's topic. What that topic has in the end is what every node must show. */
final class RecordTraffic implements AutoCloseable {
    static final String TOPIC = "meters";

    private static final int ENTITIES = 40;
    private static final int PATIENCE_SECONDS = 60;

    private final Fleet fleet;
    private final Random random;
    private final KafkaProducer<String, String> producer;
    private int sent;

    RecordTraffic(Fleet fleet, long seed) {
        this.fleet = fleet;
        this.random = new Random(seed);
        this.producer = new KafkaProducer<>(fleet.client(), new StringSerializer(), new StringSerializer());
    }

    /** The records' own times are in no order, so most of them come late. */
    void send() {
        String value = random.nextInt(8) == 0
                ? null
                : "{\"reading\": " + sent++ + ", \"at\": " + (1_700_000_000 + random.nextInt(100_000)) + "}";
        var unused = producer.send(new ProducerRecord<>(TOPIC, "m" + random.nextInt(ENTITIES), value));
    }

    @Override
    public void close() {
        producer.close();
    }

    /** Returns what is wrong. Each node must come to have exactly the records after their entities' last tombstones. */
    List<String> audit() {
        List<String> expected = expected();
        List<String> faults = new ArrayList<>();
        Set<String> exports = new HashSet<>();
        for (Node node : fleet.nodes) {
            String export = export(node);
            for (int waited = 0; waited < PATIENCE_SECONDS && !readings(export).equals(expected); waited++) {
                Fleet.rest(1000);
                export = export(node);
            }
            exports.add(export);
            if (expected.isEmpty() || !readings(export).equals(expected)) {
                faults.add("Lost, doubled or brought back: " + node + " has "
                        + readings(export).size() + " records, and the topic " + expected.size());
            }
        }
        if (exports.size() > 1) {
            faults.add("The nodes differ in their records.");
        }
        return faults;
    }

    private List<String> expected() {
        Map<String, List<String>> histories = new HashMap<>();
        try (KafkaConsumer<String, String> consumer =
                new KafkaConsumer<>(fleet.client(), new StringDeserializer(), new StringDeserializer())) {
            List<TopicPartition> partitions = IntStream.range(0, Fleet.PARTITIONS)
                    .mapToObj(partition -> new TopicPartition(TOPIC, partition))
                    .toList();
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            while (ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
                for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofSeconds(1))) {
                    if (record.value() == null) {
                        histories.remove(record.key());
                    } else {
                        histories
                                .computeIfAbsent(record.key(), first -> new ArrayList<>())
                                .add(record.key() + " "
                                        + JsonFields.parse(record.value()).label("reading"));
                    }
                }
            }
        }
        return histories.values().stream().flatMap(List::stream).sorted().toList();
    }

    private static String export(Node node) {
        return node.attempt("GET", "/v1/spaces/" + TOPIC + "/export", "")
                .filter(response -> response.statusCode() == 200)
                .map(HttpResponse::body)
                .orElse("");
    }

    private static List<String> readings(String export) {
        return export.lines()
                .map(line -> JsonFields.parse(line).object().at("/engram_layout/0/4"))
                .map(row ->
                        row.path("entity").asText() + " " + row.at("/cells/0").asText())
                .sorted()
                .toList();
    }
}

package dev.engram.cli.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.engram.ingest.KafkaSettings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** The records of a stream's topics, each of one partition, as a JSON file. It uses Kafka's clients alone. */
final class TopicDump {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final List<String> TOPICS = List.of("documents", "facts", "control");

    private TopicDump() {}

    static void save(KafkaSettings kafka, Path file) throws Exception {
        ObjectNode dump = JSON.createObjectNode().put("prefix", kafka.prefix());
        try (Admin admin = Admin.create(client(kafka));
                Consumer<String, String> consumer = new KafkaConsumer<>(
                        client(kafka, "isolation.level", "read_committed"),
                        new StringDeserializer(),
                        new StringDeserializer())) {
            for (String topic : TOPICS) {
                String name = kafka.prefix() + "." + topic;
                TopicPartition partition = new TopicPartition(name, 0);
                long end = consumer.endOffsets(List.of(partition)).get(partition);
                String id = admin.describeTopics(List.of(name))
                        .allTopicNames()
                        .get()
                        .get(name)
                        .topicId()
                        .toString();
                ArrayNode records =
                        dump.putObject(topic).put("id", id).put("end", end).putArray("records");
                consumer.assign(List.of(partition));
                consumer.seek(partition, 0);
                while (consumer.position(partition) < end) {
                    consumer.poll(Duration.ofMillis(100)).forEach(record -> records.add(json(record)));
                }
            }
        }
        Files.writeString(file, dump.toPrettyString() + "\n");
    }

    /** Creates the topics anew, with each record at its old offset. Only their ids, which Kafka gives, are changed. */
    static KafkaSettings load(Path file, String servers, Path models) throws Exception {
        String text = Files.readString(file);
        JsonNode old = JSON.readTree(text);
        KafkaSettings kafka = new KafkaSettings(servers, old.get("prefix").asText(), 1, models);
        try (Admin admin = Admin.create(client(kafka))) {
            for (String topic : TOPICS) {
                NewTopic wanted = new NewTopic(kafka.prefix() + "." + topic, 1, (short) 1)
                        .configs(Map.of("cleanup.policy", topic.equals("documents") ? "delete" : "compact"));
                text = text.replace(
                        old.get(topic).get("id").asText(),
                        admin.createTopics(List.of(wanted))
                                .topicId(wanted.name())
                                .get()
                                .toString());
            }
            send(kafka, admin, JSON.readTree(text));
        }
        return kafka;
    }

    /** A gap between two offsets was the end of a transaction, and is made again as one. */
    private static void send(KafkaSettings kafka, Admin admin, JsonNode dump) throws Exception {
        try (Producer<String, String> plain = producer(client(kafka));
                Producer<String, String> marking = producer(client(kafka, "transactional.id", kafka.prefix()))) {
            marking.initTransactions();
            for (String topic : TOPICS) {
                JsonNode records = dump.get(topic).get("records");
                for (int i = 0; i < records.size(); i++) {
                    long offset = records.get(i).get("offset").asLong();
                    long next = records.has(i + 1)
                            ? records.get(i + 1).get("offset").asLong()
                            : dump.get(topic).get("end").asLong();
                    ProducerRecord<String, String> record = record(kafka.prefix() + "." + topic, records.get(i));
                    if (next == offset + 1) {
                        assertThat(plain.send(record).get().offset()).isEqualTo(offset);
                    } else {
                        marking.beginTransaction();
                        assertThat(marking.send(record).get().offset()).isEqualTo(offset);
                        marking.commitTransaction();
                        awaitEnd(admin, new TopicPartition(record.topic(), 0), next);
                    }
                }
            }
        }
    }

    /** A transaction's marker is written some time after its commit returns. */
    private static void awaitEnd(Admin admin, TopicPartition partition, long end) throws Exception {
        while (admin.listOffsets(Map.of(partition, OffsetSpec.latest()))
                        .partitionResult(partition)
                        .get()
                        .offset()
                < end) {
            Thread.sleep(5);
        }
    }

    private static ObjectNode json(ConsumerRecord<String, String> record) {
        ObjectNode json = JSON.createObjectNode().put("offset", record.offset()).put("key", record.key());
        ObjectNode headers = json.putObject("headers");
        record.headers().forEach(header -> headers.put(header.key(), new String(header.value(), UTF_8)));
        return json.put("value", record.value());
    }

    private static ProducerRecord<String, String> record(String topic, JsonNode json) {
        ProducerRecord<String, String> record = new ProducerRecord<>(
                topic, 0, json.get("key").textValue(), json.get("value").textValue());
        json.get("headers")
                .properties()
                .forEach(header -> record.headers()
                        .add(header.getKey(), header.getValue().asText().getBytes(UTF_8)));
        return record;
    }

    private static Producer<String, String> producer(Map<String, Object> settings) {
        return new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
    }

    private static Map<String, Object> client(KafkaSettings kafka) {
        return Map.of("bootstrap.servers", kafka.servers());
    }

    private static Map<String, Object> client(KafkaSettings kafka, String name, String value) {
        return Map.of("bootstrap.servers", kafka.servers(), name, value);
    }
}

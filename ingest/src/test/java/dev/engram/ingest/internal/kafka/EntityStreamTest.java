package dev.engram.ingest.internal.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.ingest.Engram;
import dev.engram.ingest.KafkaSettings;
import dev.engram.ingest.RecordMapping;
import dev.engram.ingest.RecordPreview;
import dev.engram.ingest.ReplayReport;
import dev.engram.ingest.TopicMapping;
import dev.engram.machine.Answer;
import dev.engram.machine.AskOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

/** Records of entities on a user's topic. */
class EntityStreamTest extends StreamFixture {
    private static final String LOOM =
            "{\"type\": \"record\", \"name\": \"Loom\", \"fields\": [{\"name\": \"state\", \"type\": \"string\"}%s]}";

    @Test
    void aTombstoneTakesTheHistoryOnEveryReplicaAndAPurgeTakesItFromTheTopic() throws IOException {
        String topic = userTopic(2);
        KafkaSettings kafka =
                reading(topic, RecordMapping.NONE.withTimeFrom("/at").withCollection("looms"));
        Engram node = node("a", true, kafka);
        Engram away = node("away", false);
        send(topic, 0, 1000, "L1", bytes("{\"at\": \"2026-01-02\", \"state\": \"secret\"}"));
        send(topic, 1, 2000, "L1", bytes("{\"at\": \"2026-01-01\", \"state\": \"secret too\"}"));
        send(topic, 0, 3000, "L2", bytes("{\"at\": \"2026-01-02\", \"state\": \"idle\"}"));
        send(topic, 0, 4000, "L2", bytes("{\"at\": \"2026-01-01\", \"state\": \"warped\"}"));
        send(topic, 0, 5000, "L2", bytes("{\"text\": \"Mary went to the garden.\"}"));
        awaitAll(away, topic);
        assertThat(run(away, "(hop \"L1\" state)")).containsExactly("secret");
        away.close();

        send(topic, 0, 6000, "L1", null);
        send(topic, 0, 7000, "L1", bytes("{\"at\": \"2026-01-01\", \"width\": 90}"));
        awaitAll(node, topic);
        send(topic, 1, 5500, "L1", bytes("{\"at\": \"2026-01-03\", \"state\": \"secret and late\"}"));
        awaitAll(node, topic);
        assertThat(export(node, "default")).doesNotContain("secret");
        node.operations().purge();
        compactAway("secret", node);

        for (Engram replica : List.of(node, node("away", false), node("new", false))) {
            awaitAll(replica, topic);
            assertThat(export(replica, "default"))
                    .isEqualTo(export(node, "default"))
                    .contains("width", "Mary");
            assertThat(run(replica, "(table \"L2@looms\") (hop v0 state) (before v1 \"idle\")"))
                    .containsExactly("warped");
        }
    }

    @Test
    void aRegistryThatIsDownPausesAndLettersAreReplayedInTheirPlaces() throws IOException {
        String topic = userTopic(1);
        FakeRegistry registry = own(new FakeRegistry());
        String first = LOOM.formatted("");
        String second = LOOM.formatted(
                ", {\"name\": \"phone\", \"type\": \"string\"}, {\"name\": \"width\", \"type\": \"int\"}");
        registry.add(1, "AVRO", first);
        registry.down = true;
        send(
                topic,
                0,
                1000,
                "L1",
                FakeRegistry.avro(2, second, "{\"state\": \"warped\", \"phone\": \"555-0100\", \"width\": 90}"));
        send(topic, 0, 2000, "L1", FakeRegistry.avro(1, first, "{\"state\": \"idle\"}"));
        send(
                topic,
                0,
                3000,
                "L2",
                FakeRegistry.avro(2, second, "{\"state\": \"gone\", \"phone\": \"555-0100\", \"width\": 60}"));
        send(topic, 0, 4000, "L2", null);
        send(topic, 0, 5000, "L3", bytes("{\"phone\": x555-0100}"));
        Engram node = node(
                "a",
                true,
                reading(topic, new RecordMapping(null, null, "looms", false, List.of("/phone"), List.of()))
                        .withClient(registry.settings()));
        awaitNotice("schema registry");
        assertThat(records(cluster.deadLetters())).isEmpty();

        registry.down = false;
        awaitAll(node, topic);
        assertThat(records(cluster.deadLetters()))
                .allMatch(letter -> letter.key() == null && letter.value().length == 0)
                .map(letter -> header(letter, "engram.cause"))
                .containsExactly(
                        "the registry has no schema 2", "the registry has no schema 2", "malformed JSON at column 11");

        registry.add(2, "AVRO", second);
        eventually(() -> node.operations().replay().replayed() == 1);
        assertThat(node.operations().replay())
                .extracting(ReplayReport::replayed, ReplayReport::overtaken, ReplayReport::failed)
                .containsExactly(0L, 2L, 1L);
        assertThat(run(node, "(hop \"L1\" state)")).containsExactly("idle");
        assertThat(run(node, "(hop \"L1\" width)")).containsExactly("90");
        assertThat(String.join("\n", compactedFacts().values()) + notices).doesNotContain("555", "gone");
    }

    @Test
    void debeziumsKeysAndDeletesAreUnderstoodAndAPreviewWritesNothing() throws IOException {
        String topic = userTopic(1);
        send(
                topic,
                0,
                1000,
                "{\"schema\": {}, \"payload\": {\"id\": 17}}",
                bytes("{\"op\": \"c\", \"after\": {\"id\": 17, \"state\": \"idle\"}}"));
        send(topic, 0, 2000, "{\"id\": 18}", bytes("{\"op\": \"r\", \"after\": {\"id\": 18, \"state\": \"idle\"}}"));
        send(topic, 0, 3000, "{\"id\": 18}", bytes("{\"op\": \"d\", \"before\": {\"id\": 18}, \"after\": null}"));
        List<String> lines = new ArrayList<>();

        RecordPreview.show(reading(topic, RecordMapping.NONE), 10, lines::add);
        assertThat(lines).hasSize(3).first().asString().contains("A version of 17", "state = idle");
        assertThat(records(cluster.facts())).isEmpty();

        Engram node = node("a", true, reading(topic, RecordMapping.NONE));
        awaitAll(node, topic);
        assertThat(run(node, "(hop-back \"idle\" state)")).containsExactly("17");
        node.await(node.delete("default", List.of("17")), PATIENCE);
        assertThat(export(node, "default")).isEmpty();
    }

    private KafkaSettings reading(String topic, RecordMapping records) {
        return settings.withMapping(new TopicMapping(List.of(topic), null, null, null, null, null, records));
    }

    private void send(String topic, int partition, long timestamp, String key, byte[] value) {
        send(new ProducerRecord<>(topic, partition, START + timestamp, bytes(key), value));
    }

    private static List<String> run(Engram node, String program) {
        return node.run("default", program, AskOptions.DEFAULT).answers().stream()
                .map(Answer::text)
                .toList();
    }
}

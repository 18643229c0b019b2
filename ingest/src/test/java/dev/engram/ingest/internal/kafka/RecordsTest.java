package dev.engram.ingest.internal.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.engram.index.Document;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Space;
import dev.engram.ingest.Asking;
import dev.engram.ingest.Engram;
import dev.engram.ingest.KafkaSettings;
import dev.engram.ingest.TopicMapping;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

/** What records of the documents topic and of users' topics turn into. */
class RecordsTest extends StreamFixture {
    @Test
    void readsEveryKindOfRecordAndSendsTheUnreadableOnesToTheDeadLetters() {
        send(0, 1000, null, "Mary went to the kitchen.");
        send(0, 2000, "plain", "Mary went to the garden.");
        send(0, 3000, "default/gone", "Mary went to the office.");
        send(0, 4000, "gone", null);
        send(0, 4500, "never-written", null);
        send(0, 5000, "team/a/b", "{\"text\": \"Mary went to the hallway.\", \"id\": \"ignored\"}");
        send(1, 6000, "broken", "{\"text\": ");
        send(1, 7000, null, null);
        send(1, 7500, "plain", "");
        send(1, 7600, "avro", "\0\0\0\0\1Mary");
        send(1, 8000, "ghost/a", null);

        Engram node = node("a", true);
        awaitAll(node);

        assertThat(Asking.ids(node, "default")).containsExactly("plain", cluster.documents() + ":0:0");
        assertThat(Asking.answers(node, "default", "Where is Mary?")).containsExactly("garden");
        assertThat(Asking.ids(node, "team")).containsExactly("a/b");
        assertThat(node.space("ghost")).isEmpty();
        List<ConsumerRecord<byte[], byte[]>> letters = records(cluster.deadLetters());
        assertThat(letters)
                .extracting(letter -> header(letter, "engram.cause"))
                .satisfiesExactly(
                        cause -> assertThat(cause).contains("malformed JSON"),
                        cause -> assertThat(cause).contains("a tombstone needs a key"),
                        cause -> assertThat(cause).contains("its value is empty"),
                        cause -> assertThat(cause).contains("not UTF-8 text"));
        assertThat(Stream.of("topic", "partition", "offset").map(name -> header(letters.get(0), "engram." + name)))
                .containsExactly(cluster.documents(), "1", "0");
        assertThat(text(letters.get(0).key()) + text(letters.get(0).value())).isEqualTo("broken{\"text\": ");
        eventually(() -> node.streamStatus().orElseThrow().deadLetters() == 4);
        awaitNotice("offset 0 of " + cluster.documents() + "-1: malformed JSON");
    }

    @Test
    void aValueIsATableByItsFieldItsIdOrItsContentType() {
        String undecided = "Task,Due\nPaint,03/04/2025\nWire,05/02/2025\n";
        send(
                0,
                0,
                "field",
                "{\"table\": [[\"Task\", \"Due\"], [\"Paint\", \"2025-04-03\"], [\"Wire\", \"2025-02-05\"]]}");
        send(0, 0, "long.csv", "Note;Price\n" + ("word ".repeat(40) + ";1,5\n").repeat(400));
        send(0, 0, "undecided.csv", undecided);
        ProducerRecord<byte[], byte[]> typed =
                new ProducerRecord<>(cluster.documents(), bytes("typed"), bytes(undecided));
        typed.headers().add("content-type", bytes("text/csv; charset=utf-8")).add("dates", bytes("dmy"));
        send(typed);

        Engram node = node("a", true);
        awaitAll(node);

        assertThat(Asking.ofTable(node, "default", "long.csv", "(sum v0 Price)"))
                .containsExactly("600");
        for (String table : List.of("field", "typed")) {
            assertThat(Asking.ofTable(node, "default", table, "(argmax v0 Due) (hop v1 Task)"))
                    .containsExactly("Paint");
        }
        assertThat(records(cluster.deadLetters()))
                .map(letter -> header(letter, "engram.cause"))
                .singleElement()
                .asString()
                .contains("\"Due\"", "\"dates\"");
    }

    @Test
    void acrossPartitionsTheLaterTimestampWinsAndWithinOneTheLaterRecord() {
        Engram live = node("live", true);
        live.createSpace("default");
        send(0, 2000, "deleted", null);
        send(0, 9000, "rewritten", "first");
        awaitAll(live);
        send(1, 1000, "deleted", "too old");
        send(1, 5000, "rewritten", "elsewhere");
        awaitAll(live);
        send(0, 3000, "rewritten", "second");

        for (Engram node : List.of(live, node("rebuilt", false))) {
            awaitAll(node);
            assertThat(Asking.ids(node, "default")).containsExactly("rewritten");
            assertThat(Asking.text(node, "default", "rewritten")).isEqualTo("second");
        }
    }

    @Test
    void aLargeDocumentTravelsInPartsThatGoWhenItIsDeleted() {
        Engram node = node("a", true);
        node.write("s", List.of(Document.of("long", Asking.longStory())));

        assertThat(Asking.text(node, "s", "long")).isEqualTo(Asking.longStory());
        assertThat(Asking.answers(node, "s", "Where is Mary?")).containsExactly("office");
        assertThat(compactedFacts()).hasSize(3);

        node.close();
        Engram restarted = node("a", true);
        restarted.delete("s", List.of("long"));

        assertThat(Asking.ids(restarted, "s")).isEmpty();
        assertThat(compactedFacts().values()).containsExactly("");
    }

    @Test
    void aRecordLargerThanATopicTakesIsRefusedOrBecomesADeadLetter() {
        String topic = userTopic(1);
        List.of(cluster.documents(), cluster.facts(), cluster.deadLetters())
                .forEach(own -> configure(own, Map.of("max.message.bytes", "20000")));
        send(new ProducerRecord<>(topic, bytes("Mary went to the kitchen. ".repeat(500))));
        send(new ProducerRecord<>(topic, bytes("Mary went to the office. ".repeat(2000))));
        send(new ProducerRecord<>(topic, bytes("Mary went to the garden.")));

        Engram node = node("a", true, reading(topic, TopicMapping.POSITION, null, null, null));
        awaitAll(node, topic);

        assertThat(Asking.ids(node, "default")).containsExactly(topic + ":0:2");
        assertThat(records(cluster.deadLetters()))
                .allSatisfy(letter -> assertThat(header(letter, "engram.cause")).contains(cluster.facts() + " takes"))
                .extracting(letter -> letter.value().length)
                .containsExactly(13_000, 0);
        assertThatThrownBy(() ->
                        node.write("s", List.of(Document.of("a", "b"), Document.of("big", "x".repeat(20_000)))))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("\"big\" is too large");
        assertThat(records(cluster.documents())).isEmpty();
    }

    @Test
    void aUsersTopicIsReadByPointersAndHeadersAndNeverWritten() {
        String topic = userTopic(3);
        event(topic, 2, "red", "{'n': 7, 'at': '2026-03-02', 'note': {'body': 'Mary went to the garden.'}}");
        event(topic, 0, "red", "{'n': 'b', 'at': '2026-03-01', 'note': {'body': 'Mary went to the office.'}}");
        event(topic, 1, "blue", "{'n': 7, 'note': {'body': 'Mary went to the kitchen.'}}");
        event(topic, 1, null, "{'n': 8, 'note': {'body': 'Mary went to the hallway.'}}");
        event(topic, 1, "blue", "{'n': 9, 'note': {}}");
        event(topic, 1, "blue", "{'n': 10, 'at': 'soon', 'note': {'body': 'Hello.'}}");
        event(topic, 1, "blue", null);

        Engram node = node("a", true, reading(topic, "/n", "/note/body", "/at", "tenant"));
        awaitAll(node, topic);

        assertThat(Asking.ids(node, "red")).containsExactly("7", "b");
        assertThat(Asking.answers(node, "red", "Where is Mary?")).containsExactly("garden");
        assertThat(node.read("blue", view -> view.document("7")).orElseThrow().time())
                .isEqualTo(START * 1000);
        assertThat(node.spaces()).extracting(Space::name).containsExactly("blue", "red");
        assertThat(records(cluster.deadLetters()))
                .extracting(letter -> header(letter, "engram.cause"))
                .satisfiesExactly(
                        cause -> assertThat(cause).contains("no tenant"),
                        cause -> assertThat(cause).contains("nothing at /note/body"),
                        cause -> assertThat(cause).contains("\"soon\" is not a time"),
                        cause -> assertThat(cause).contains("only with --id-from key"));
        assertThat(records(topic)).hasSize(7);
    }

    @Test
    void withIdsFromKeysATombstoneDeletesAndLatestStartsAtTheEnd() {
        String topic = userTopic(1);
        send(new ProducerRecord<>(topic, bytes("early"), bytes("John went to the garden.")));
        Engram node = node(
                "a",
                true,
                reading(topic, TopicMapping.KEY, null, null, null)
                        .withClient(Map.of(
                                "consumer.auto.offset.reset",
                                "latest",
                                "isolation.level",
                                "read_uncommitted",
                                "group.protocol",
                                "consumer")));
        node.write("default", List.of(Document.of("by/http", "John went to the office.")));

        send(new ProducerRecord<>(topic, bytes("a/b"), bytes("{\"text\": \"Mary went to the garden.\"}")));
        send(new ProducerRecord<>(topic, bytes("by/http"), null));
        awaitAll(node, topic);

        assertThat(Asking.ids(node, "default")).containsExactly("a/b");
        assertThat(notices).containsExactly("Passed over the Kafka setting isolation.level: Engram sets it itself.");
        assertThatThrownBy(() -> encoder(reading("no-such-topic", TopicMapping.KEY, null, null, null)))
                .hasMessageContaining("There is no topic no-such-topic");
    }

    private KafkaSettings reading(String topic, String id, String text, String time, String spaceFrom) {
        return settings.withMapping(new TopicMapping(List.of(topic), id, text, time, null, spaceFrom));
    }

    private void event(String topic, int partition, String tenant, String value) {
        ProducerRecord<byte[], byte[]> record = new ProducerRecord<>(
                topic, partition, START, bytes("same-key"), value == null ? null : bytes(value.replace('\'', '"')));
        if (tenant != null) {
            record.headers().add("tenant", bytes(tenant));
        }
        send(record);
    }
}

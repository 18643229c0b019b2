package dev.engram.ingest.internal.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.engram.index.Document;
import dev.engram.index.Filter;
import dev.engram.index.SpaceSnapshot;
import dev.engram.index.internal.store.Origin;
import dev.engram.ingest.Asking;
import dev.engram.ingest.Engram;
import dev.engram.ingest.KafkaEncoder;
import dev.engram.ingest.TopicMapping;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Logs and topics as they are after transactions, compaction, retention and operators. */
class LogShapesTest extends StreamFixture {
    private static final List<Document> GARDEN = List.of(Document.of("a", "Mary went to the garden."));

    @Test
    void abortedRecordsAndAMarkerAtTheEndOfEitherLogDoNoHarm() {
        Engram node = node("a", true);
        node.write("default", GARDEN);
        Producer<byte[], byte[]> zombie = own(cluster.clients().producer(cluster.facts()));
        zombie.initTransactions();
        zombie.beginTransaction();
        for (int source = 0; source < 2; source++) {
            Clients.get(zombie.send(new ProducerRecord<>(cluster.documents(), source, bytes("b"), bytes("Hello."))));
            Origin later = new Origin(Long.MAX_VALUE, source, 99);
            Clients.get(zombie.send(
                    new FactsRecord.Version(new DocumentKey("default", "a", 1, source), later, 0, true, null)
                            .write(cluster)));
        }
        zombie.abortTransaction();

        for (Engram replica : List.of(node, node("b", false))) {
            awaitAll(replica);
            assertThat(replica.isReady()).isTrue();
            assertThat(Asking.ids(replica, "default")).containsExactly("a");
        }
    }

    @Test
    void aNodeThatWasAwayWhileTheLogWasCompactedAndItsTombstonesExpiredMissesNoDelete() throws IOException {
        Engram live = node("live", true);
        Engram away = node("away", false);
        away.await(
                live.write(
                        "s",
                        List.of(
                                Document.of("a", "A secret."),
                                Document.of("b", "A secret."),
                                Document.of("p/1", "A secret."))),
                PATIENCE);
        away.close();
        live.delete("s", List.of("a"));
        live.write("s", List.of(Document.of("b", "Mary went to the garden.")));
        live.deleteWhere("s", Filter.NONE.withPrefix("p/"), null);

        compactAway("secret", live);

        for (Engram replica : List.of(node("away", false), node("new", false))) {
            eventually(replica::isReady);
            assertThat(Asking.ids(replica, "s")).containsExactly("b");
            assertThat(export(replica, "s")).isEqualTo(export(live, "s"));
        }
    }

    @Test
    void recordsThatRetentionRemovedUnreadStopTheEncoderUntilItIsToldToSkipThem() {
        send(0, 1, "lost", "Hello.");
        send(0, 2, "kept", "Hello.");
        cluster.topics().removeBefore(new TopicPartition(cluster.documents(), 0), 1);

        KafkaEncoder stopped = encoder(settings);
        assertThat(failureOf(stopped.failure()))
                .hasMessageContainingAll("Retention removed", "offset 0 to 0", "--skip-lost");
        Engram node = node("a", true, settings.withSkipLost(true));

        awaitAll(node);
        assertThat(Asking.ids(node, "default")).containsExactly("kept");
        awaitNotice("Going on without them");
    }

    @Test
    void whenTheGroupsOffsetsHaveExpiredNothingIsReadTwice() {
        send(0, 1, "s/p/1", "Hello.");
        send(0, 2, "bad", "{");
        Engram before = node("a", true);
        assertThat(before.deleteWhere("s", Filter.NONE.withPrefix("p/"), null).deleted())
                .isEqualTo(1);
        before.close();
        Clients.get(
                admin.deleteConsumerGroups(List.of(cluster.clients().group())).all());

        Engram node = node("b", true);
        send(0, 3, "s/later", "Hello.");
        awaitAll(node);

        assertThat(Asking.ids(node, "s")).containsExactly("later");
        assertThat(records(cluster.deadLetters())).hasSize(1);
    }

    @Test
    void aSourceThatIsDeletedAndMadeAgainIsReadFromItsStartAndReplacesNothing() {
        String topic = userTopic(1);
        Engram node = node(
                "a", true, settings.withMapping(new TopicMapping(List.of(topic), "position", null, null, "own", null)));
        send(new ProducerRecord<>(topic, bytes("Mary went to the garden.")));
        node.write("s", GARDEN);
        awaitAll(node, topic);

        deleteTopic(topic);
        deleteTopic(cluster.documents());
        userTopic(1);
        cluster.documentsTopic();
        try (Producer<byte[], byte[]> fresh = cluster.clients().producer(null)) {
            Clients.get(fresh.send(new ProducerRecord<>(topic, bytes("Mary went to the office."))));
            Clients.get(fresh.send(new ProducerRecord<>(topic, bytes("Hello."))));
        }
        node.await(node.write("s", List.of(Document.of("a", "Mary went to the hallway."))), PATIENCE);

        assertThat(Asking.answers(node, "s", "Where is Mary?")).containsExactly("hallway");
        awaitAll(node, topic);
        assertThat(Asking.ids(node, "own")).containsExactly(topic + ":0:0", topic + "~2:0:0", topic + "~2:0:1");
        awaitNotice(topic + " was deleted and made again");
    }

    @Test
    void topicsCanGainPartitions() {
        Engram node = node("a", true, settings.withClient(Map.of("metadata.max.age.ms", "500")));
        send(0, 1000, "a", "Mary went to the garden.");
        Clients.get(admin.createPartitions(Map.of(
                        cluster.documents(), NewPartitions.increaseTo(5), cluster.facts(), NewPartitions.increaseTo(3)))
                .all());
        send(4, 2000, "a", "Mary went to the office.");

        for (Engram replica : List.of(node, node("b", false))) {
            awaitAll(replica);
            assertThat(Asking.text(replica, "default", "a")).isEqualTo("Mary went to the office.");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {".facts", ".control"})
    void aLostFactsOrControlTopicStopsEveryProcessAndEveryLaterStart(String suffix) {
        Engram node = node("a", true);
        node.write("s", GARDEN);

        deleteTopic(settings.prefix() + suffix);

        assertThat(failureOf(node.failure())).hasMessageContaining(suffix + " was deleted");
        assertThat(node.isReady()).isFalse();
        assertThatThrownBy(() -> encoder(settings)).hasMessageContainingAll(suffix, "was deleted");
    }

    @Test
    void aFactsTopicThatRetentionCanCutOrHasCutIsRefused() {
        Engram first = node("a", true);
        first.write("s", GARDEN);
        first.close();

        configure(cluster.facts(), Map.of("cleanup.policy", "compact,delete"));
        assertThatThrownBy(() -> node("b", false)).hasMessageContaining("cleanup.policy=compact,delete");

        cluster.factsPartitions().forEach(partition -> cluster.topics().removeBefore(partition, 1));
        configure(cluster.facts(), Map.of("cleanup.policy", "compact"));
        Engram node = node("b", false);
        assertThat(failureOf(node.failure())).hasMessageContaining("Records have been removed");
        assertThat(node.isReady()).isFalse();
    }

    @Test
    void aBatchThatOutlastsThePollIntervalIsCommittedOnce() {
        Engram node = own(Engram.connect(
                folder.resolve("a"),
                null,
                settings.withClient(Map.of("max.poll.interval.ms", "1500")),
                true,
                notices::add));
        String text = "The committee that had met in the old town hall approved the budget for the new bridge.\n";

        node.await(node.write("s", List.of(Document.of("long", text.repeat(250)))), PATIENCE);

        assertThat(node.read("s", SpaceSnapshot::stats).sentences()).isEqualTo(250);
        assertThat(notices).isEmpty();
        assertThat(records(cluster.facts()))
                .filteredOn(record -> text(record.key()).startsWith("s/long"))
                .hasSize(1);
    }
}

package dev.engram.ingest.internal.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.engram.index.Document;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Space;
import dev.engram.index.SpaceSnapshot;
import dev.engram.index.internal.store.Backup;
import dev.engram.ingest.Asking;
import dev.engram.ingest.Engram;
import dev.engram.ingest.KafkaEncoder;
import dev.engram.ingest.KafkaSettings;
import dev.engram.ingest.NotServedException;
import dev.engram.ingest.StreamStatus;
import dev.engram.ingest.UnavailableException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class ReplicasTest extends StreamFixture {
    @Test
    void encodersShareThePartitionsAndAPositionHoldsOnEveryNode() throws IOException {
        List<KafkaEncoder> encoders = List.of(encoder(settings), encoder(settings));
        Engram writer = node("a", false);
        Engram reader = node("b", false);

        eventually(() -> {
            for (String place : List.of("garden", "office", "kitchen")) {
                String id = UUID.randomUUID().toString();
                reader.await(writer.write("s", List.of(Document.of(id, "Mary went to the " + place + "."))), PATIENCE);
                assertThat(Asking.answers(reader, "s", "Where is Mary?")).containsExactly(place);
            }
            return encoders.stream().allMatch(encoder -> encoder.status().records() > 0);
        });

        awaitAll(writer);
        assertThat(export(writer, "s")).isNotEmpty().isEqualTo(export(reader, "s"));
        assertThatThrownBy(() -> reader.await("k" + cluster.tag() + ".s0-9999", Duration.ZERO))
                .isInstanceOf(UnavailableException.class);
        for (String foreign : List.of("7", "k00000000.s0-1", "k" + cluster.tag() + ".x")) {
            assertThatThrownBy(() -> reader.await(foreign, Duration.ZERO)).isInstanceOf(InvalidInputException.class);
        }
    }

    @Test
    void aNodeBuildsItselfFromABackupAndTheTailAndIsNotReadyBefore() throws IOException {
        Engram first = node("a", true);
        first.write("s", List.of(Document.of("old", "Mary went to the garden."), Document.of("kept", "Hello.")));
        first.operations().backup(folder.resolve("backup"));
        first.delete("s", List.of("old"));
        first.write("s", List.of(Document.of("new", "John went to the office.")));
        Backup.restore(folder.resolve("backup"), folder.resolve("b"));

        Engram second = node("b", false);
        eventually(second::isReady);

        assertThat(export(second, "s"))
                .isEqualTo(export(first, "s"))
                .contains("kept", "John")
                .doesNotContain("Mary");
        assertThat(second.streamStatus().orElseThrow().applied()).isEqualTo(2);
    }

    @Test
    void aNodeServesSomeSpacesAndCanBeGivenMore() {
        Engram whole = node("whole", true);
        List<Document> note = List.of(Document.of("a", "Mary went to the garden."));
        String position = whole.write(Map.of("red", note, "team-1", note, "blue", note));

        Engram part = node("part", false, settings.withSpaces(List.of("red", "team-*")));
        part.await(position, PATIENCE);
        assertThat(part.spaces()).extracting(Space::name).containsExactly("red", "team-1");
        assertThatThrownBy(() -> Asking.ids(part, "blue")).isInstanceOf(NotServedException.class);
        assertThatThrownBy(() -> Asking.ids(part, "default")).isInstanceOf(NotServedException.class);
        part.close();

        Engram other = node("part", false, settings.withSpaces(List.of("red", "blue")));
        other.await(position, PATIENCE);
        assertThat(other.spaces()).extracting(Space::name).containsExactly("blue", "red");
        assertThat(Asking.answers(other, "blue", "Where is Mary?")).containsExactly("garden");
        assertThat(other.read("red", SpaceSnapshot::stats).facts()).isEqualTo(1);
    }

    @Test
    void aDroppedSpaceStaysDroppedAndItsNameCanBeUsedAgain() {
        Engram before = node("a", true);
        before.write("s", List.of(Document.of("encoded", "Mary went to the kitchen.")));
        before.close();
        Engram node = node("a", false);
        node.write("s", List.of(Document.of("waiting", "Mary went to the office.")));
        assertThat(node.dropSpace("s")).isTrue();
        assertThat(node.spaces()).isEmpty();
        node.write("s", List.of(Document.of("new", "Mary went to the garden.")));

        encoder(settings);

        for (Engram replica : List.of(node, node("b", false))) {
            awaitAll(replica);
            assertThat(Asking.ids(replica, "s")).containsExactly("new");
        }
    }

    @Test
    void aStoreThatCouldNotEqualTheOthersIsRefused() {
        node("replica", false).close();
        KafkaSettings other = new KafkaSettings(settings.servers(), "t" + UUID.randomUUID(), 1, null);
        assertThatThrownBy(() -> node("replica", false, other)).hasMessageContaining("built from another topic");

        try (Engram replica = Engram.open(folder.resolve("replica"));
                Engram local = Engram.openOrCreate(folder.resolve("local"), STORIES)) {
            List<Document> note = List.of(Document.of("a", "Hello."));
            assertThatThrownBy(() -> replica.write("s", note)).hasMessageContaining("replica of a Kafka stream");
            local.write("s", note);
        }
        assertThatThrownBy(() -> node("local", false)).hasMessageContaining("did not come through Kafka");
    }

    @Test
    void lagIsShownInRecordsAndSecondsWhileNoEncoderRuns() {
        Engram node = node("a", false);
        Supplier<List<StreamStatus.Lag>> lags =
                () -> node.streamStatus().orElseThrow().lags();
        send(0, 0, "a", "Mary went to the garden.");
        send(1, 0, "b", "Hello.");

        eventually(() -> lags.get().stream()
                .anyMatch(lag -> lag.topic().equals(cluster.documents()) && lag.records() == 2 && lag.seconds() > 0));
        encoder(settings);
        eventually(() -> lags.get()
                .equals(List.of(
                        new StreamStatus.Lag(cluster.documents(), 0, 0), new StreamStatus.Lag(cluster.facts(), 0, 0))));
    }
}

package dev.engram.ingest.internal.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.index.Document;
import dev.engram.index.SpaceSnapshot;
import dev.engram.index.Times;
import dev.engram.index.Tuple;
import dev.engram.ingest.Asking;
import dev.engram.ingest.Engram;
import dev.engram.ingest.KafkaEncoder;
import dev.engram.machine.Model;
import dev.engram.machine.internal.model.ModelFile;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class NotesStreamTest extends StreamFixture {
    @Test
    void aRetractionAndAnExpiryReachANewReplica() {
        Engram node = node("a", true);
        node.write(
                "default",
                List.of(
                        Document.of("old", "John went to the garden.").at(Times.parse("2020")),
                        Document.of("new", "Mary went to the garden. Mary went to the office.")));
        String position = node.covering(List.of(
                node.forgetting()
                        .retract("default", Tuple.of("Mary", "went", "office"), null)
                        .position(),
                node.forgetting().expireAfter("default", Duration.ofDays(30))));
        Engram replica = node("b", false);
        replica.await(position, PATIENCE);

        assertThat(Asking.answers(replica, "default", "Where is Mary?")).containsExactly("garden");
        assertThat(replica.forgetting().expiry("default")).contains(Duration.ofDays(30));
        assertThat(replica.read("default", SpaceSnapshot::stats).documents()).isEqualTo(1);
    }

    @Test
    void aProcessSaysThatItLacksAModelUntilItsFileIsThere() throws IOException {
        Engram node = node("a", false);
        KafkaEncoder encoder = encoder(settings);
        eventually(() -> !encoder.status().lags().isEmpty());
        try (Model other = Model.read(
                ModelFile.read(STORIES.bytes(), "").put("more.json", 1).toBytes(), "other")) {
            eventually(() -> node.operations().lacking(other).size() == 1);
            Files.write(folder.resolve("models/other.model"), other.bytes());

            assertThat(node.operations().lacking(other)).isEmpty();
        }
    }
}

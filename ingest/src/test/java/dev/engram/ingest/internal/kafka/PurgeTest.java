package dev.engram.ingest.internal.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.engram.index.Document;
import dev.engram.index.Filter;
import dev.engram.index.Metadata;
import dev.engram.ingest.Asking;
import dev.engram.ingest.Engram;
import dev.engram.machine.Model;
import dev.engram.machine.internal.model.ModelFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

/** After a purge, no byte of a store and no record of a topic has a deleted document. Its words do not compress. */
class PurgeTest extends StreamFixture {
    private static final List<String> SECRETS =
            List.of("qxjwv7", "vwqzj3", "zwkvq9", "jqzxk5", "kxvzq1", "wjqkx8", "xzkwj2");

    @Test
    void aLocalStoreKeepsNothingOfADeletedDocumentAlsoInTheFilesThatListFiles() throws IOException {
        Path store = folder.resolve("local");
        try (Engram engram = Engram.openOrCreate(store, STORIES)) {
            engram.write("s", List.of(personal("aqxjwv7@example.com"), kept(), personal("zvwqzj3@example.com")));
        }
        Engram engram = own(Engram.open(store));
        assertThat(found(store)).contains("qxjwv7", "vwqzj3");
        engram.delete("s", List.of("aqxjwv7@example.com", "zvwqzj3@example.com"));

        engram.write("s", List.of(personal("bzwkvq9")));

        // A read from before the delete would keep its bytes in the files.
        CompletableFuture<Void> purged = engram.read("s", later -> {
            engram.delete("s", List.of("bzwkvq9"));
            CompletableFuture<Void> purge = CompletableFuture.runAsync(engram.operations()::purge);
            assertThatThrownBy(() -> purge.get(1, TimeUnit.SECONDS)).isInstanceOf(TimeoutException.class);
            return purge;
        });
        purged.join();

        assertThat(found(store)).isEmpty();
        assertThat(Asking.ids(engram, "s")).containsExactly("kept");
    }

    @Test
    void nothingStaysInAQuietStreamAndANodeThatWasAwayLearnsOfTheDeletes() throws IOException {
        configure(cluster.facts(), Map.of("delete.retention.ms", "123456789"));
        Map<String, String> usual = cluster.topics().config(cluster.facts());
        Engram node = node("a", true);
        Engram away = node("away", false);
        node.write(
                "s", List.of(personal("aqxjwv7@example.com"), kept(), Document.of("logs/vwqzj3", Asking.longStory())));
        node.write("dropped", List.of(Document.of("zwkvq9", Asking.longStory())));
        send(0, 1000, "s/moved-wjqkx8", "Hello.");
        send(0, 1000, "s/again", "First.");
        awaitAll(away);
        away.close();
        node.delete("s", List.of("aqxjwv7@example.com"));
        node.deleteWhere("s", Filter.NONE.withPrefix("logs/"), null);
        node.dropSpace("dropped");
        send(1, 200_000, "s/moved-wjqkx8", null);
        send(0, 2000, "s/again", null);
        assertThat(inTopics()).containsExactlyElementsOf(SECRETS);

        node.operations().purge();

        assertThat(inTopics()).isEmpty();
        assertThat(found(folder.resolve("a"))).isEmpty();
        eventually(() -> cluster.topics().config(cluster.facts()).equals(usual));
        send(0, 3000, "s/again", "Second.");
        Engram back = node("away", false);
        for (Engram replica : List.of(node, back, node("new", false))) {
            awaitAll(replica);
            assertThat(Asking.ids(replica, "s")).containsExactly("again", "kept");
            assertThat(export(replica, "s")).isEqualTo(export(node, "s"));
            assertThat(replica.operations().check(false).truth()).isEmpty();
        }
        assertThat(found(folder.resolve("new"))).isEmpty();
        assertThat(found(folder.resolve("away"))).isNotEmpty();
        back.operations().purge();
        assertThat(found(folder.resolve("away"))).isEmpty();
    }

    @Test
    void aSealedDeleteStillWinsOverAnEarlierWriteAlsoAfterAMoveToAnotherModel() throws IOException {
        Engram node = node("a", true);
        send(0, 1000, "s/kept", "Hello.");
        send(0, 5000, "s/qxjwv7", null);
        node.operations().purge();
        byte[] file = ModelFile.read(STORIES.bytes(), "stories")
                .put("note.json", "another")
                .toBytes();
        Files.write(settings.models().resolve("other.model"), file);
        node.operations().reencode("s", own(Model.read(file, "another")));
        assertThat(inTopics()).isEmpty();

        send(1, 4000, "s/qxjwv7", "Too late.");

        for (Engram replica : List.of(node, node("new", false))) {
            awaitAll(replica);
            assertThat(Asking.ids(replica, "s")).containsExactly("kept");
        }
    }

    private static Document personal(String id) {
        return Document.of(id, "Mary went to the ajqzxk5.")
                .withSpeaker("bkxvzq1")
                .withThread("cxzkwj2")
                .withMetadata(Metadata.of(Map.of("owner", "dwjqkx8")));
    }

    private static Document kept() {
        return Document.of("kept", "John went to the office.");
    }

    /** Records of aborted transactions count too. */
    private List<String> inTopics() {
        StringBuilder all = new StringBuilder();
        try (Scan scan = new Scan(cluster, false)) {
            for (String topic :
                    List.of(cluster.documents(), cluster.facts(), cluster.control(), cluster.deadLetters())) {
                int count =
                        cluster.topics().find(topic).orElseThrow().partitions().size();
                List<Long> starts = cluster.topics().starts(topic, count);
                List<Long> ends = cluster.topics().ends(topic, count);
                for (int i = 0; i < count; i++) {
                    scan.forEach(
                            new TopicPartition(topic, i),
                            starts.get(i),
                            ends.get(i),
                            record -> all.append(text(record.key())).append(text(record.value())));
                }
            }
        }
        return among(all);
    }

    private static List<String> found(Path store) throws IOException {
        StringBuilder all = new StringBuilder();
        try (Stream<Path> files = Files.walk(store)) {
            // Closing the lock's file, which is empty, would give up the lock.
            for (Path file : files.filter(
                            path -> Files.isRegularFile(path) && !path.endsWith("lock") && !path.endsWith("LOCK"))
                    .toList()) {
                all.append(Files.readString(file, StandardCharsets.ISO_8859_1));
            }
            return among(all);
        } catch (NoSuchFileException | UncheckedIOException e) {
            // A merge has replaced a file meanwhile.
            return found(store);
        }
    }

    private static List<String> among(StringBuilder text) {
        return SECRETS.stream().filter(secret -> text.indexOf(secret) >= 0).toList();
    }
}

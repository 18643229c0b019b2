package dev.engram.ingest.internal.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.index.Document;
import dev.engram.index.Filter;
import dev.engram.index.Space;
import dev.engram.index.internal.store.Origin;
import dev.engram.ingest.Asking;
import dev.engram.ingest.Deletion;
import dev.engram.ingest.Engram;
import dev.engram.ingest.Operations;
import dev.engram.machine.Answer;
import dev.engram.machine.AskOptions;
import dev.engram.machine.Model;
import dev.engram.machine.internal.model.ModelFile;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Deleting many documents, purging and changing the model, on a stream. */
class AmendingTest extends StreamFixture {
    private static final Model ENGLISH = Model.load("english");

    @Test
    void deletesByPrefixAndAgeReachEveryNodeAndAnyLaterWriteWins() {
        Engram node = node("a", false);
        Engram other = node("b", true);
        node.write(
                "s",
                List.of(
                        Document.of("logs/1", "Hello."),
                        Document.of("logs/long", Asking.longStory()),
                        Document.of("old", "Hello.").withTime(1000L),
                        Document.of("new", "Hello.")));

        assertThat(node.deleteWhere("s", Filter.NONE.withPrefix("logs/"), null).deleted())
                .isEqualTo(2);
        Deletion byAge = node.deleteWhere("s", Filter.NONE, Instant.ofEpochSecond(1));
        other.await(byAge.position(), PATIENCE);

        assertThat(byAge.deleted()).isEqualTo(1);
        assertThat(Asking.ids(other, "s")).containsExactly("new");
        assertThat(compactedFacts().values()).noneMatch(value -> value.contains("Mary"));
        other.write("s", List.of(Document.of("logs/1", "Again.")));
        assertThat(Asking.ids(other, "s")).containsExactly("logs/1", "new");
    }

    @Test
    void anAmendmentGivesWayToAWriteThatItHasNotSeen() {
        Engram node = node("a", true);
        send(0, 1, "s/hot", "First.");
        send(0, 2, "s/cold", "First.");
        awaitAll(node);
        List<Long> seen = cluster.factsEnds();
        send(0, 3, "s/hot", "Second.");
        awaitAll(node);

        Map<DocumentKey, List<FactsRecord>> deletes = new HashMap<>();
        for (String id : List.of("hot", "cold")) {
            DocumentKey key = new DocumentKey("s", id, 1, 0);
            deletes.put(key, FactsRecord.of(key, new Origin(1, 0, deletes.size()), List.of(), 0));
        }
        assertThat(own(new Amendment(cluster, new NodeProgress())).write(deletes, seen, Map.of()))
                .extracting(DocumentKey::id)
                .containsExactly("cold");

        assertThat(compactedFacts().get("s/hot\t1.0")).contains("Second.");
    }

    @Test
    void afterAPurgeNoTopicKeepsDeletedTextAndNothingElseIsLost() throws IOException {
        Engram node = node("a", true);
        send(0, 1000, "s/moved", "A secret.");
        send(1, 2000, "s/moved", null);
        send(0, 3000, "s/kept", "Mary went to the garden.");
        send(1, 4000, "dropped/a", "A secret. ".repeat(9000));
        awaitAll(node);
        node.dropSpace("dropped");

        node.operations().purge();
        assertThat(records(cluster.documents())).isEmpty();
        compactAway("secret", node);

        Engram rebuilt = node("b", false);
        awaitAll(rebuilt);
        assertThat(export(rebuilt, "s")).contains("Mary").isEqualTo(export(node, "s"));
    }

    @Test
    void aSpaceMovesToAnotherModelOnEveryNodeWhileItIsWrittenAndAsked() throws IOException {
        Engram first = node("a", true);
        Engram second = node("b", false);
        Engram away = node("away", false);
        first.write(
                "s",
                IntStream.range(0, 60)
                        .mapToObj(i -> Document.of("d" + i, "John went to the office."))
                        .toList());
        away.await(first.write("s", List.of(Document.of("mary", "Mary went to the garden."))), PATIENCE);
        away.close();

        CompletableFuture<Space> moved =
                CompletableFuture.supplyAsync(() -> second.operations().reencode("s", ENGLISH));
        int writes = 0;
        for (; !moved.isDone() || writes < 3; writes++) {
            String text = "John went to the room " + writes + ".";
            first.delete("s", List.of("d" + (30 + writes % 30)));
            second.await(first.write("s", List.of(Document.of("d" + writes % 30, text))), PATIENCE);
            assertThat(Asking.text(second, "s", "d" + writes % 30)).isEqualTo(text);
            assertThat(second.ask("s", "Where is Mary?", AskOptions.DEFAULT.withMinConfidence(0))
                            .answers())
                    .map(Answer::text)
                    .singleElement()
                    .asString()
                    .endsWith("garden");
        }

        assertThat(moved.join().model()).isEqualTo(ENGLISH.hash());
        for (Engram replica : List.of(first, second, node("away", false), node("new", false))) {
            awaitAll(replica);
            assertThat(replica.space("s")).contains(moved.join());
            assertThat(replica.read("s", view -> view.documents("", null, 100)).items())
                    .hasSize(61 - Math.min(30, writes))
                    .allMatch(document -> document.encoder().equals(ENGLISH.encoderHash()));
            assertThat(export(replica, "s")).isEqualTo(export(first, "s"));
        }
        assertThat(compactedFacts().keySet()).noneMatch(key -> key.contains("\t1."));
    }

    @Test
    void aMoveThatWasCutShortGoesOnAndAMissingModelIsWaitedFor() throws IOException {
        Engram first = node("a", true);
        first.write("s", List.of(Document.of("a", "Mary went to the garden.")));
        byte[] file = ModelFile.read(STORIES.bytes(), "stories")
                .put("note.json", "another")
                .toBytes();
        Model other = own(Model.read(file, "another"));
        own(cluster.catalog()).change("s", state -> state.movingTo("s", other.hash()));
        send(0, 1, "s/b", "John went to the office.");

        awaitNotice("The follower has paused, and keeps trying. A space of this stream is bound to the model "
                + other.hash());
        awaitNotice("The encoder has paused");
        assertThat(Asking.answers(first, "s", "Where is Mary?")).containsExactly("garden");
        Files.write(settings.models().resolve("other.model"), file);
        awaitAll(first);

        assertThat(first.operations().move("s")).contains(new Operations.Move(other.hash(), 1, 2));
        assertThat(first.operations().reencode("s", other).model()).isEqualTo(other.hash());
        assertThat(Asking.ids(first, "s")).containsExactly("a", "b");
        assertThat(records(cluster.deadLetters())).isEmpty();
    }
}

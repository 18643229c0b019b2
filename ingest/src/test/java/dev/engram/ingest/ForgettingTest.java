package dev.engram.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.index.CitedFact;
import dev.engram.index.Document;
import dev.engram.index.Filter;
import dev.engram.index.Passage;
import dev.engram.index.SpaceSnapshot;
import dev.engram.index.Times;
import dev.engram.index.Tuple;
import dev.engram.machine.Answer;
import dev.engram.machine.AskOptions;
import dev.engram.machine.ContextOptions;
import dev.engram.machine.Model;
import dev.engram.machine.ProfileOptions;
import dev.engram.machine.SearchOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class ForgettingTest {
    private static final Model MODEL = Model.load("english");

    @TempDir
    Path folder;

    private Engram engram;

    @BeforeEach
    void open() {
        engram = Engram.openOrCreate(folder.resolve("store"), MODEL);
    }

    @AfterEach
    void close() {
        engram.close();
    }

    @Test
    void aRetractedFactIsGoneFromEveryReadAndTheRestOfItsSentenceStays() {
        say("2025-01-06", null, "Greta lives in Hull.");
        say("2025-02-06", null, "Greta lives in Derby and works at Tilehouse.");

        assertThat(engram.forgetting().retract("s", fact("Derby"), null).retracted())
                .isEqualTo(1);

        assertThat(answers("Where does Greta live?")).containsExactly("Hull");
        assertThat(answers("Where does Greta work?")).containsExactly("Tilehouse");
        assertThat(answers("Who lives in Derby?")).isEmpty();
        assertThat(engram.context("s", "Does Greta live in Derby?", ContextOptions.DEFAULT)
                        .text())
                .contains("[retracted] and works")
                .doesNotContain("Derby");
        assertThat(engram.search("s", "Derby", SearchOptions.DEFAULT).toString())
                .doesNotContain("Derby");
        assertThat(facts().toString()).doesNotContain("Derby");
        assertThat(Asking.text(engram, "s", "2025-02-06")).contains("Derby");
        assertThat(Asking.ids(engram, "s")).hasSize(2);
        assertThat(engram.read("s", SpaceSnapshot::stats).documents()).isEqualTo(2);
        assertThat(engram.operations().check(false).truth()).isEmpty();

        say("2025-03-06", null, "Greta lives in Derby now.");
        assertThat(answers("Where does Greta live?")).containsExactly("Derby");
    }

    @Test
    void factsThatShareItsWordsStayAndATitleDoesNotBringItBack() {
        say("2025-01-06", null, "Omar and Ana speak French and German.");
        engram.write(
                "s",
                List.of(new Document("t", "Bo works in Lisbon", "Bo works in Lisbon.", null, null, null, List.of())));
        engram.forgetting().retract("s", Tuple.of("Omar", "speak", "French"), null);
        engram.forgetting().retract("s", fact("Lisbon"), null);

        assertThat(facts())
                .map(cited -> cited.fact().tuple().subject() + " "
                        + cited.fact().tuple().object())
                .containsExactlyInAnyOrder("Omar German", "Ana French", "Ana German");
        assertThat(answers("Does Ana speak French?")).containsExactly("yes");
        assertThat(guesses("Who speaks French?")).containsExactly("Ana");
        assertThat(answers("Where does Bo work?")).isEmpty();
        assertThat(engram.context("s", "Where does Bo work?", ContextOptions.DEFAULT)
                        .text())
                .doesNotContain("Lisbon");

        engram.delete("s", List.of("t"));
        engram.write("s", List.of(Document.of("t", "Bo works in Lisbon.")));
        assertThat(answers("Where does Bo work?")).containsExactly("Lisbon");
    }

    @Test
    void itStaysRetractedThroughAnotherModelABackupAndAnExportUntilItIsRestored() throws IOException {
        say("2025-01-06", null, "Mary went to the garden. Mary went to the office.");
        Tuple wrong = fact("office");
        engram.forgetting().retract("s", wrong, null);
        try (Model stories = Model.load("stories")) {
            engram.operations().reencode("s", stories);
        }
        engram.operations().backup(folder.resolve("backup"));
        Operations.restore(folder.resolve("backup"), folder.resolve("copy"));
        engram.close();
        engram = Engram.open(folder.resolve("copy"));
        try (OutputStream output = Files.newOutputStream(folder.resolve("all.jsonl"))) {
            engram.operations().export("s", output, notice -> {});
        }
        engram.ingest("other", List.of(new Source.Stored(folder.resolve("all.jsonl"), null)), false, problem -> {});

        assertThat(answers("Where is Mary?")).containsExactly("garden");
        assertThat(engram.search("other", "office", SearchOptions.DEFAULT).toString())
                .doesNotContain("office");
        assertThat(engram.forgetting().restore("s", wrong).deleted()).isEqualTo(1);
        assertThat(answers("Where is Mary?")).containsExactly("office");
    }

    @Test
    void aGivenFactGoesWithItsPassageAndAPurgeLeavesNoNoteOfADeletedDocument() throws IOException {
        Tuple wrong = Tuple.of("Heron", "builtBy", "Salo Yards");
        engram.write(
                "s",
                List.of(new Document(
                        "secret-id", null, "", null, null, null, List.of(wrong, Tuple.of("Heron", "flag", "Malta")))));
        engram.forgetting().retract("s", wrong, null);

        assertThat(answers("Who built Heron?")).isEmpty();
        assertThat(engram.search("s", "Heron", SearchOptions.DEFAULT))
                .extracting(Passage::sentence)
                .containsExactly("Heron flag Malta");

        engram.deleteWhere("s", Filter.NONE.withPrefix("secret"), null);
        engram.operations().purge();
        assertThat(engram.operations().export("s", OutputStream.nullOutputStream(), notice -> {}))
                .isZero();
    }

    @Test
    void twoNamesAreKeptApartWhetherTheirLinkWasStatedOrOnlyImplied() {
        say("2025-01-06", null, "Maud Ferrier, also known as Pip, runs the dairy.");
        say("2025-01-07", null, "Pip lives in Ely.");
        say("2025-01-08", null, "Jonas Wick runs the forge.");
        say("2025-01-09", null, "Jonas lives in Rye.");
        assertThat(answers("Where does Maud Ferrier live?")).containsExactly("Ely");
        assertThat(guesses("Where does Jonas Wick live?")).containsExactly("Rye");

        engram.forgetting().retract("s", Tuple.of("Pip", "also called", "Maud Ferrier"), null);
        engram.forgetting().retract("s", Tuple.of("Jonas Wick", "also called", "jonas"), null);

        assertThat(answers("Where does Maud Ferrier live?")).isEmpty();
        assertThat(guesses("Where does Jonas Wick live?")).isEmpty();
        assertThat(answers("Who runs the dairy?")).containsExactly("Maud Ferrier");
        assertThat(answers("Where does Pip live?")).containsExactly("Ely");
        assertThat(engram.profile("s", "Jonas Wick", ProfileOptions.DEFAULT).otherNames())
                .isEmpty();
    }

    @Test
    void documentsExpireOnlyWhereAndWhileThatIsAskedFor() {
        Document old = Document.of("old", "The gate was blue.").at(Instant.now().minus(Duration.ofDays(31)));
        engram.write(Map.of("s", List.of(old, Document.of("new", "The gate is green.")), "other", List.of(old)));
        assertThat(engram.forgetting().expiry("s")).isEmpty();

        engram.forgetting().expireAfter("s", Duration.ofDays(30));
        assertThat(engram.read("s", SpaceSnapshot::stats).documents()).isEqualTo(1);
        engram.write("s", List.of(old.withId("late")));
        assertThat(engram.search("s", "gate", SearchOptions.DEFAULT))
                .extracting(Passage::document)
                .containsExactly("new");
        engram.deleteWhere("s", Filter.NONE.withSince(Instant.now().minusSeconds(600)), null);
        assertThat(engram.forgetting().expiry("s")).contains(Duration.ofDays(30));

        engram.forgetting().expireAfter("s", null);
        engram.write("s", List.of(old.withId("kept")));
        assertThat(Asking.ids(engram, "s")).containsExactly("kept");
        assertThat(Asking.ids(engram, "other")).containsExactly("old");
    }

    @Test
    @Timeout(120)
    void whatExpiredWhileTheStoreWasClosedIsDeletedUnasked() throws InterruptedException {
        engram.forgetting().expireAfter("s", Duration.ofDays(1));
        say("2025-01-06", null, "The gate was blue.");
        engram.close();
        engram = Engram.open(folder.resolve("store"));
        while (engram.read("s", SpaceSnapshot::stats).documents() > 0) {
            Thread.sleep(20);
        }

        assertThat(engram.forgetting().expiry("s")).isPresent();
    }

    private List<CitedFact> facts() {
        return engram.read("s", view -> view.facts(null, null, 100)).items();
    }

    private Tuple fact(String object) {
        return facts().stream()
                .map(cited -> cited.fact().tuple())
                .filter(tuple -> tuple.object().text().endsWith(object))
                .findFirst()
                .orElseThrow();
    }

    private List<String> answers(String question) {
        return Asking.answers(engram, "s", question);
    }

    private List<String> guesses(String question) {
        return engram.ask("s", question, AskOptions.DEFAULT.withMinConfidence(0.3)).answers().stream()
                .map(Answer::text)
                .toList();
    }

    private void say(String day, String speaker, String text) {
        engram.write("s", List.of(Document.of(day, text).at(Times.parse(day)).withSpeaker(speaker)));
    }
}

package dev.engram.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.engram.machine.Answer;
import dev.engram.machine.AskOptions;
import dev.engram.machine.SearchOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Records in a local store: what holds, what is deleted, and what questions get. */
class EntitiesTest {
    private static final RecordMapping BY_ID =
            RecordMapping.NONE.withEntityFrom("/id").withTimeFrom("/at").withCollection("kilns");

    private static final String KILNS = """
        {"at": "2026-01-01", "id": "K-1", "state": "cold", "potter": null, "glazes": ["ash", "celadon"], "shelves": 4, "site_id": 7}
        {"at": "2026-01-09", "id": "K-1", "state": "cooling", "potter": {"name": "Edda Rusk"}, "glazes": ["ash"]}
        {"at": "2026-01-05", "id": "K-1", "state": "firing", "potter": {"name": "Jon Tell"}}
        {"at": "2026-01-02", "id": "K-2", "state": "firing", "potter": {"name": "Jon Tell"}, "glazes": ["celadon", "ash"], "shelves": 7, "site_id": 8}
        {"at": "2026-01-06", "id": "K-2", "potter": null}
        {"at": "2026-01-03", "id": "K-3", "state": "firing", "potter": {"name": "Mira Holt"}, "glazes": [], "shelves": 11, "site_id": 7}
        """;

    @TempDir
    Path folder;

    private Engram engram;

    @BeforeEach
    void open() {
        engram = Engram.openOrCreate(folder.resolve("store"), null);
        engram.writeRecords("s", KILNS, BY_ID);
        engram.writeRecords(
                "s",
                "[{\"id\": 7, \"town\": \"Bideford\"}, {\"id\": 8, \"town\": \"Stoke\"}]",
                BY_ID.withCollection("sites"));
    }

    @AfterEach
    void close() {
        engram.close();
    }

    @Test
    void aLaterRecordEndsWhatItChangesOrNullsAndALateOneTakesItsPlace() {
        assertThat(run("(hop \"K-1\" state)")).containsExactly("cooling");
        assertThat(run("(hop \"K-1\" shelves)")).containsExactly("4");
        assertThat(run("(hop \"K-1\" glazes)")).containsExactly("ash");
        assertThat(run("(hop \"K-2\" potter.name)")).isEmpty();
        assertThat(run("(hop-back \"firing\" state)")).containsExactlyInAnyOrder("K-2", "K-3");
        assertThat(run("(table \"kilns\") (filter v0 glazes \"ash\") (hop v1 kilns)"))
                .containsExactlyInAnyOrder("K-1", "K-2");
        assertThat(run("(table \"kilns\") (filter v0 state \"firing\") (count v1) (as-of v2 \"2026-01-05\")"))
                .containsExactly("3");
        assertThat(run("(table \"K-1@kilns\") (hop v0 state) (before v1 \"cooling\")"))
                .containsExactly("firing");
        assertThat(run("(table \"K-1@kilns\") (hop v0 glazes) (when v1 \"ash\")"))
                .containsExactly("2026-01-01");
        assertThat(engram.operations().check(false).index()).isEmpty();
    }

    @Test
    void aSnapshotEndsWhatItLeavesOut() {
        engram.writeRecords(
                "s",
                "{\"id\": \"K-1\", \"state\": \"cold\"}",
                new RecordMapping("/id", null, null, true, List.of(), List.of()));

        assertThat(run("(hop \"K-1\" shelves)")).isEmpty();
        assertThat(run("(table \"kilns\") (sum v0 shelves)")).containsExactly("18");
    }

    @Test
    void aNumberNamesAnEntityOnlyInAFieldThatNamesItsCollection() {
        assertThat(run("(table \"kilns\") (filter v0 site.town \"Bideford\") (hop v1 kilns)"))
                .containsExactlyInAnyOrder("K-1", "K-3");
        assertThatThrownBy(() -> run("(table \"kilns\") (filter v0 shelves.town \"Bideford\")"))
                .hasMessageContaining("no column");
    }

    @Test
    void questionsNeedNoTeaching() {
        assertThat(ask("What is the state of K-1?")).containsExactly("cooling");
        assertThat(ask("What was the state of K-1 on 6 January 2026?")).containsExactly("firing");
        assertThat(ask("Who was the potter of K-1 before Edda Rusk?")).containsExactly("Jon Tell");
        assertThat(ask("When did the state of K-1 change?")).containsExactly("2026-01-09");
        assertThat(ask("Is K-2 cooling?")).containsExactly("no");
        assertThat(ask("Which kilns are firing?")).containsExactlyInAnyOrder("K-2", "K-3");
        assertThat(ask("How many kilns are firing?")).containsExactly("2");
        assertThat(ask("Who is the potter of K-2?")).isEmpty();
        assertThat(ask("When was K-3 cooling?")).isEmpty();
    }

    @Test
    void deletingAnEntityTakesItsHistoryAndNothingElse() throws IOException {
        engram.writeRecords(
                "s", "[{\"id\": \"K-1@old\", \"state\": \"gone\"}, {\"id\": 7, \"state\": \"cold\"}]", BY_ID);
        assertThatThrownBy(() -> engram.delete("s", List.of("7"))).hasMessageContainingAll("7@kilns", "7@sites");
        engram.delete("s", List.of("K-1", "7@kilns"));

        assertThat(export("s"))
                .doesNotContain("Edda Rusk", "cooling", "7@kilns")
                .contains("K-1@old", "Bideford");
        assertThat(run("(table \"kilns\") (hop v0 kilns) (as-of v1 \"2026-01-05\")"))
                .containsExactlyInAnyOrder("K-2", "K-3");
    }

    @Test
    void anExportRoundTripsTheHistory() throws IOException {
        engram.writeRecords(
                "s",
                "[{\"id\": \"K-4\"}, {\"id\": \"K-3\", \"note\": \"The door of this kiln sticks in damp weather.\"}]",
                BY_ID);
        engram.ingest(
                "copy",
                List.of(Source.of(Files.writeString(folder.resolve("all.jsonl"), export("s")))),
                false,
                Assertions::fail);

        assertThat(export("copy")).isEqualTo(export("s"));
        assertThat(engram.ask("copy", "Who was the potter of K-1 before Edda Rusk?", AskOptions.DEFAULT)
                        .answers())
                .map(Answer::text)
                .containsExactly("Jon Tell");
    }

    @Test
    void aFileJoinsTheCollectionOfItsEntitiesAndIsNotReadTwice() throws IOException {
        Path file = Files.writeString(folder.resolve("updates.json"), """
            [
              {"id": "K-9", "state": "cold"},
              {"id": "K-3", "state": "cooling"},
              {"state": "lost"},
              {"id": "K-3", "state": "firing"}
            ]""");
        List<Source> sources = List.of(Source.records(file, RecordMapping.NONE.withEntityFrom("/id")));
        List<String> problems = new ArrayList<>();

        assertThat(engram.ingest("s", sources, false, problems::add).documents())
                .isEqualTo(3);
        assertThat(problems).singleElement().asString().contains("updates.json:4", "/id");
        assertThat(engram.ingest("s", sources, false, problems::add).unchanged())
                .isEqualTo(3);
        assertThat(run("(table \"kilns\") (count v0)")).containsExactly("4");
        assertThat(run("(table \"K-3@kilns\") (hop v0 state) (before v1 v1)")).containsExactly("cooling");
    }

    @Test
    void envelopesAreOpenedAndOmittedFieldsAreNeverStored() throws IOException {
        RecordMapping mapping =
                new RecordMapping("/id", null, "kilns", false, List.of("/after/owners/phone"), List.of("/state"));
        engram.writeRecords("s", """
            {"schema": {}, "payload": {"op": "u", "ts_ms": 1768435200000, "before": {"id": "K-2", "secret": "old"},
              "after": {"id": "K-2", "state": "cold", "shelves": "__debezium_unavailable_value", "owners": [{"name": "Ro", "phone": "555-0100"}]}}}
            {"op": "d", "before": {"id": "K-3"}, "after": null}""", mapping);
        engram.writeRecords("s", """
            {"specversion": "1.0", "id": "e1", "source": "/yard", "type": "lit", "subject": "K-1", "time": "2026-01-20T08:00:00Z", "data": {"state": "firing"}}""", RecordMapping.NONE);

        assertThat(export("s"))
                .doesNotContain("555-0100", "secret", "K-3")
                .contains("\"metadata\":{\"state\":\"cold\"}");
        assertThat(run("(table \"K-2@kilns\") (hop v0 state) (when v1 v1)")).containsExactly("2026-01-15");
        assertThat(run("(hop \"K-2\" shelves)")).containsExactly("7");
        assertThat(run("(table \"K-1@kilns\") (hop v0 state) (when v1 \"firing\")"))
                .containsExactly("2026-01-20T08:00:00Z");
    }

    @Test
    void aTextThatEveryVersionRepeatsIsFoundOnce() {
        engram.writeRecords(
                "s", "{\"id\": \"K-3\", \"note\": \"The door of this kiln sticks in damp weather.\"}".repeat(3), BY_ID);

        assertThat(engram.search("s", "damp weather", SearchOptions.DEFAULT))
                .filteredOn(passage -> passage.text().contains("damp"))
                .hasSize(1);
    }

    @Test
    void aRecordPastALimitRefusesItsCall() {
        String deep = "{\"id\": \"K-5\", \"a\": " + "{\"a\": ".repeat(20) + "1" + "}".repeat(21);
        String wide = "{\"id\": \"K-5\", \"a\": [" + "1,".repeat(2000) + "1]}";

        assertThatThrownBy(() -> engram.writeRecords("s", "{\"id\": \"K-6\"}" + deep, BY_ID))
                .hasMessageContainingAll("record 2", "16 levels");
        assertThatThrownBy(() -> engram.writeRecords("s", wide, BY_ID)).hasMessageContaining("2,000 values");
        assertThat(run("(table \"kilns\") (count v0)")).containsExactly("3");
    }

    private List<String> run(String program) {
        return engram.run("s", program, AskOptions.DEFAULT).answers().stream()
                .map(Answer::text)
                .toList();
    }

    private List<String> ask(String question) {
        return engram.ask("s", question, AskOptions.DEFAULT).answers().stream()
                .map(Answer::text)
                .toList();
    }

    private String export(String space) throws IOException {
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        engram.operations().export(space, lines, Assertions::fail);
        return lines.toString(UTF_8);
    }
}

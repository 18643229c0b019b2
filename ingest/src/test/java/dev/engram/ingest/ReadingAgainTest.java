package dev.engram.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.engram.index.Document;
import dev.engram.index.Filter;
import dev.engram.index.Times;
import dev.engram.machine.AskOptions;
import dev.engram.machine.Model;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a folder's second reading may overwrite or delete, and where its sentences then stand in time. */
class ReadingAgainTest {
    private static final Model STORIES = Model.load("stories");

    @TempDir
    Path folder;

    private final List<String> problems = new ArrayList<>();
    private Engram engram;

    @BeforeEach
    void open() {
        engram = Engram.openOrCreate(folder.resolve("store"), STORIES);
    }

    @AfterEach
    void close() {
        engram.close();
    }

    @Test
    void anotherFolderOfTheSameNameNeedsItsOwnPrefix() throws IOException {
        write("home/diary/a.txt", "Mary went to the garden.");
        write("work/diary/a.txt", "Mary went to the office.");
        ingest(source("home/diary"), Sync.NONE);

        for (String other : List.of("work/diary", "work/diary/a.txt")) {
            assertThatThrownBy(() -> ingest(source(other), Sync.FORCED)).hasMessageContainingAll("--prefix", "--moved");
        }
        ingest(source("work/diary").withPrefix("job"), Sync.GUARDED);

        assertThat(Asking.ids(engram, "s")).containsExactly("diary/a.txt", "job/a.txt");
        assertThat(Asking.text(engram, "s", "diary/a.txt")).contains("garden");
        assertThat(ingest(source("home/diary/a.txt"), Sync.NONE).unchanged()).isEqualTo(1);
    }

    @Test
    void twoFoldersThatShareAPrefixNeverTouchEachOthersDocuments() throws IOException {
        write("home/diary/a.txt", "Mary went to the garden.");
        write("home/diary/own.jsonl", "{\"id\": \"x\", \"text\": \"John went to the hallway.\"}");
        write("work/diary/b.txt", "Sandra went to the office.");
        ingest(source("home/diary"), Sync.NONE);
        ingest(source("work/diary/b.txt"), Sync.NONE);
        write("work/diary/a.txt", "Mary went to the office.");

        ingest(source("work/diary"), Sync.FORCED);

        assertThat(problems).singleElement().asString().contains("diary/a.txt", "another folder");
        assertThat(Asking.ids(engram, "s")).containsExactly("diary/a.txt", "diary/b.txt", "x");
        assertThat(whereIsMary()).containsExactly("garden");
    }

    @Test
    void aFolderThatHasMovedKeepsItsPlaceInTime() throws IOException {
        write("old/diary/a.txt", "Mary went to the garden.");
        write("old/diary/b.jsonl", "{\"facts\": [[\"Mary\", \"went\", \"bedroom\"]]}");
        ingest(source("old/diary"), Sync.NONE);
        engram.write("s", List.of(Document.of("later", "Mary went to the kitchen.")));
        Files.move(folder.resolve("old"), folder.resolve("new"));

        ingest(source("new/diary").withMoved(true), Sync.GUARDED);

        assertThat(ingest(source("new/diary"), Sync.GUARDED).unchanged()).isEqualTo(2);
        assertThat(whereIsMary()).containsExactly("kitchen");
    }

    @Test
    void aSyncDeletesMostOfAFolderOrAllOfAnEmptiedOneOnlyWhenForced() throws IOException {
        for (int i = 0; i < 30; i++) {
            write("diary/" + (i < 10 ? "mounted/" : "") + i + ".txt", "Mary went to the garden.");
        }
        ingest(source("diary"), Sync.NONE);
        remove(29, 30, "");
        assertThat(ingest(source("diary"), Sync.GUARDED).deleted()).isEqualTo(1);

        remove(0, 10, "mounted/");
        assertThat(ingest(source("diary"), Sync.GUARDED).deleted()).isZero();
        Files.delete(folder.resolve("diary/mounted"));
        remove(10, 20, "");
        for (int i = 0; i < 30; i++) {
            write("diary/new" + i + ".txt", "John went to the garden.");
        }
        assertThat(ingest(source("diary"), Sync.GUARDED).deleted()).isZero();

        assertThat(problems)
                .satisfiesExactly(
                        first -> assertThat(first).contains("diary/mounted is empty", "--force"),
                        second -> assertThat(second).contains("20 of its 29"));
        assertThat(ingest(source("diary"), Sync.FORCED).deleted()).isEqualTo(20);
    }

    @Test
    void onlyWhatChangedInAFileIsNews() throws IOException {
        write("diary/a.txt", "Mary went to the gardn. John went to the office. Daniel went to the office.");
        write("diary/b.txt", "Mary went to the kitchen. John went to the kitchen. Daniel went to the kitchen.");
        ingest(source("diary"), Sync.NONE);
        write("diary/a.txt", "Mary went to the garden.\nJohn went to the office.\nDaniel went to the hallway.");
        ingest(source("diary"), Sync.NONE);

        assertThat(whereIsMary()).containsExactly("kitchen");
        assertThat(Asking.answers(engram, "s", "Where is John?")).containsExactly("kitchen");
        assertThat(Asking.answers(engram, "s", "Where is Daniel?")).containsExactly("hallway");

        write("diary/a.txt", "Mary went to the garden.\nJohn went to the office.\nMary went to the garden.");
        ingest(source("diary"), Sync.NONE);
        assertThat(whereIsMary()).containsExactly("garden");
        assertThat(Asking.answers(engram, "s", "Where is John?")).containsExactly("kitchen");
    }

    @Test
    void linesThatOnlyMovedDownAreNoNews() throws IOException {
        String lines = "{\"text\": \"John went to the office.\"}\n{\"text\": \"Mary went to the garden.\"}\n";
        write("diary/a.jsonl", lines);
        write("diary/b.txt", "Mary went to the kitchen.");
        ingest(source("diary"), Sync.NONE);
        write("diary/a.jsonl", "{\"text\": \"Daniel went to the hallway.\"}\n" + lines);

        assertThat(ingest(source("diary"), Sync.NONE).documents()).isEqualTo(3);
        assertThat(whereIsMary()).containsExactly("kitchen");
    }

    @Test
    void aStatedDateIsItsTextsTimeButNotItsDocuments() throws IOException {
        write(
                "diary/a.md",
                "## 9 May 2024\n\n### Morning\n\nMary went to the office.\n\n## 2 May 2024\n\nMary went to the garden.\n");
        write("diary/b.md", "---\ndate: 2023-01-05 09:00\n---\n\nMary went to the hallway.\n");
        write("diary/c-2022-07-01.txt", "Mary went to the bathroom.");
        write("diary/d.txt", "13/04/2021\nMary went to the bedroom.\n\n12/04/2021\nMary went to the kitchen.\n");
        write(
                "diary/e.md",
                "## 2062-01-01\n\nMary went to the hallway.\n\n## Outing, 3 June 2062\n\nJohn went to the garden.\n");
        ingest(source("diary"), Sync.NONE);
        ByteArrayOutputStream export = new ByteArrayOutputStream();
        engram.operations().export("s", export, problems::add);
        engram.ingest(
                "copy",
                List.of(new Source.Piped("export", new ByteArrayInputStream(export.toByteArray()), Format.JSONL)),
                false,
                problems::add);

        for (String space : List.of("s", "copy")) {
            assertThat(Stream.of("2021-04-12", "2021-04-13", "2022-07-01", "2023-01-05", "2024-05-08", "2062-01-01")
                            .map(day -> engram.ask(
                                            space, "Where is Mary?", AskOptions.DEFAULT.withAsOf(Times.parse(day)))
                                    .answers()
                                    .get(0)
                                    .text()))
                    .containsExactly("kitchen", "bedroom", "bathroom", "hallway", "garden", "hallway");
        }
        assertThat(whereIsMary()).containsExactly("office");
        assertThat(Asking.answers(engram, "s", "Where is John?")).containsExactly("garden");
        assertThat(engram.deleteWhere("s", Filter.NONE, Times.parse("2025")).deleted())
                .isZero();
        assertThat(engram.operations().check(false).index()).isEmpty();
    }

    @Test
    void aFileKeepsTheNotationThatItWasGiven() throws IOException {
        write("diary/costs.csv", "Item,Cost\nOar,1.200\n");
        ingest(new Source.Stored(folder.resolve("diary"), null, Notation.parse(null, "comma")), Sync.NONE);
        assertThat(ingest(source("diary"), Sync.NONE).unchanged()).isEqualTo(1);

        write("diary/costs.csv", "Item,Cost\nOar,1.200\nSail,2.000\n");
        ingest(source("diary"), Sync.NONE);

        assertThat(Asking.ofTable(engram, "s", "costs", "(sum v0 Cost)")).containsExactly("3200");
    }

    @Test
    void aFutureDateThatIsTakenOutHidesNothingNorDoesTodaysInTheEast() throws IOException {
        write("diary/a.md", "## 2062-01-01\n\nMary went to the garden.\n");
        ingest(source("diary"), Sync.NONE);
        write("diary/a.md", "## Plans\n\nMary went to the garden.\n");
        write("diary/" + LocalDate.now(ZoneOffset.ofHours(14)) + ".txt", "John went to the office.");
        ingest(source("diary"), Sync.NONE);

        assertThat(whereIsMary()).containsExactly("garden");
        assertThat(Asking.answers(engram, "s", "Where is John?")).containsExactly("office");
    }

    @Test
    void givenFactsKeepTheirTimeAndARepeatedLineIsNews() throws IOException {
        String facts =
                "{\"id\": \"f\", \"facts\": [[\"Mary\", \"went\", \"garden\"]], \"text\": \"Daniel went to the %s.\"}\n";
        String john = "{\"text\": \"John went to the %s.\"}\n";
        write(
                "diary/a.jsonl",
                facts.formatted("office")
                        + john.formatted("office")
                        + john.formatted("kitchen")
                        + john.formatted("garden"));
        write("diary/b.txt", "Mary went to the kitchen. Daniel went to the kitchen.");
        ingest(source("diary"), Sync.NONE);
        write(
                "diary/a.jsonl",
                facts.formatted("hallway")
                        + john.formatted("bedroom")
                        + john.formatted("kitchen")
                        + john.formatted("garden")
                        + john.formatted("kitchen"));
        ingest(source("diary"), Sync.NONE);

        assertThat(whereIsMary()).containsExactly("kitchen");
        assertThat(Asking.answers(engram, "s", "Where is Daniel?")).containsExactly("hallway");
        assertThat(Asking.answers(engram, "s", "Where is John?")).containsExactly("kitchen");
    }

    @Test
    void whatAnEarlierReleaseStoredIsWrittenAgainOnceInItsOldPlace() throws IOException {
        write("home/diary/a.jsonl", "{\"id\": \"a\", \"text\": \"Mary went to the garden.\"}\n");
        ingest(source("home/diary"), Sync.NONE);
        String fingerprint =
                engram.read("s", view -> view.summary("a")).orElseThrow().fingerprint();
        engram.write(
                "s",
                List.of(
                        Document.of("a", "Mary went to the garden.")
                                .withFingerprint(fingerprint.replaceFirst("@\\w+\\^\\d+", "")),
                        Document.of("later", "Mary went to the kitchen.")));

        assertThat(ingest(source("home/diary"), Sync.NONE).documents()).isEqualTo(1);
        assertThat(ingest(source("home/diary"), Sync.NONE).documents()).isZero();
        assertThat(whereIsMary()).containsExactly("kitchen");

        write("work/diary/a.jsonl", "{\"id\": \"a\", \"text\": \"Mary went to the office.\"}\n");
        assertThatThrownBy(() -> ingest(source("work/diary"), Sync.NONE)).hasMessageContaining("--moved");
    }

    @Test
    void whatOlderReadersMisreadIsReadAgainOnceAndKeepsItsTime() throws IOException {
        write("diary/a.txt", "Mary went to the garden.");
        ingest(source("diary"), Sync.NONE);
        String fingerprint = engram.read("s", view -> view.documents("", null, 1))
                .items()
                .get(0)
                .fingerprint();
        engram.write(
                "s",
                List.of(
                        Document.of("diary/a.txt", "Mary went to the gar den.")
                                .withFingerprint(fingerprint.replaceFirst("\\^\\d+", "^1")),
                        Document.of("later", "Mary went to the kitchen.")));

        assertThat(ingest(source("diary"), Sync.NONE).documents()).isOne();
        assertThat(ingest(source("diary"), Sync.NONE).documents()).isZero();
        assertThat(whereIsMary()).containsExactly("kitchen");
    }

    private List<String> whereIsMary() {
        return Asking.answers(engram, "s", "Where is Mary?");
    }

    private Source.Stored source(String name) {
        return new Source.Stored(folder.resolve(name), null);
    }

    private IngestReport ingest(Source source, Sync sync) {
        return engram.ingest("s", List.of(source), sync, problems::add);
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }

    private void remove(int from, int to, String under) throws IOException {
        for (int i = from; i < to; i++) {
            Files.delete(folder.resolve("diary/" + under + i + ".txt"));
        }
    }
}

package dev.engram.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.engram.index.Document;
import dev.engram.index.Filter;
import dev.engram.index.Findings;
import dev.engram.index.Limits;
import dev.engram.index.Space;
import dev.engram.index.Times;
import dev.engram.index.Tuple;
import dev.engram.index.internal.store.Backup;
import dev.engram.ingest.json.DocumentJson;
import dev.engram.machine.Answer;
import dev.engram.machine.AskOptions;
import dev.engram.machine.Model;
import dev.engram.machine.ModelLineage;
import dev.engram.machine.Reply;
import dev.engram.machine.internal.model.ModelFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Backup, export, purge and changing the model, on a local store. */
class OperationsTest {
    private static final Model STORIES = Model.load("stories");
    private static final Model OTHER = another();

    @TempDir
    Path folder;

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
    void anEmptyDefaultSpaceNamesTheModelThatItWillBeBoundTo() {
        engram.operations().bindNewSpacesToDefault();

        String model = engram.inspect(Space.DEFAULT, view -> view.space().model());
        assertThat(model).isEqualTo(ModelLineage.hashOf(Model.DEFAULT));
    }

    @Test
    void aBackupAmongWritesIsOfOneMomentAndHoldsItsModels() throws Exception {
        write("mary", "Mary went to the garden.");
        engram.operations().reencode("s", OTHER);
        AtomicBoolean done = new AtomicBoolean();
        CompletableFuture<Void> writing = CompletableFuture.runAsync(() -> {
            for (int i = 0; i < 3 || !done.get(); i++) {
                engram.write("s", List.of(Document.of("a", "v" + i), Document.of("b", "v" + i)));
            }
        });
        while (Asking.ids(engram, "s").size() < 3) {
            Thread.onSpinWait();
        }

        engram.operations().backup(folder.resolve("backup"));
        done.set(true);
        writing.join();
        Backup.restore(folder.resolve("backup"), folder.resolve("restored"));

        try (Engram restored = Engram.open(folder.resolve("restored"))) {
            assertThat(Asking.text(restored, "s", "a")).isEqualTo(Asking.text(restored, "s", "b"));
            assertThat(restored.ask("s", "Where is Mary?", AskOptions.DEFAULT))
                    .isEqualTo(engram.ask("s", "Where is Mary?", AskOptions.DEFAULT))
                    .returns(OTHER.hash(), Reply::model);
        }
    }

    @Test
    void aDamagedUnfinishedOrNewerBackupIsRefusedAndLeavesNoStore() throws IOException {
        write("mary", "Mary went to the garden.");
        Path backup = folder.resolve("backup");
        Path restored = folder.resolve("restored");
        engram.operations().backup(backup);

        assertThatThrownBy(() -> engram.operations().backup(backup)).hasMessageContaining("is not empty");
        Files.writeString(backup.resolve("rocksdb/CURRENT"), "x");
        assertThatThrownBy(() -> Backup.restore(backup, restored)).hasMessageContaining("rocksdb/CURRENT is missing");
        Files.writeString(backup.resolve("BACKUP"), "engram-backup 3\n");
        assertThatThrownBy(() -> Backup.restore(backup, restored)).hasMessageContaining("newer format");
        Files.delete(backup.resolve("SHA256SUMS"));
        assertThatThrownBy(() -> Backup.restore(backup, restored)).hasMessageContaining("never finished");
        assertThat(restored).isEmptyDirectory();
    }

    @Test
    void ingestReadsAnExportBackAsTheSameFactsInTheSameOrder() throws IOException {
        Path notes = Files.createDirectory(folder.resolve("notes"));
        Files.writeString(
                notes.resolve("a.md"), "# Monday\n\n**Mary** went to the [garden](x).\n\n```\ncode. here\n```\n");
        Files.writeString(notes.resolve("long.txt"), Asking.longStory());
        engram.ingest("s", List.of(Source.of(notes)), false, Assertions::fail);
        engram.write(
                "s",
                List.of(
                        Document.of("z", "John went to the office.").withTime(5L),
                        new Document(
                                "y",
                                "T",
                                "Then he went to the garden.",
                                5L,
                                "John went to the hallway.",
                                "Ann",
                                List.of(Tuple.of("a", "owns", "b")))));

        Path lines = Files.writeString(folder.resolve("s.jsonl"), export("s"));
        engram.ingest("copy", List.of(Source.of(lines)), false, Assertions::fail);

        assertThat(facts("copy")).hasSize(6006).isEqualTo(facts("s"));
        assertThat(export("copy")).isEqualTo(export("s"));
        assertThat(Asking.answers(engram, "copy", "Where is John?")).containsExactly("garden");
    }

    @Test
    void aTableIsReplacedWholeAndIsThereOnlyFromItsTimeUntilItIsDeleted() {
        engram.write("s", List.of(DocumentJson.ofTable("t", "City,Units\nOslo,1\nLyon,2\n", Notation.UNSTATED)));
        assertThat(Asking.ofTable(engram, "s", "t", "(sum v0 Units)")).containsExactly("3");

        Instant time = Instant.parse("2026-03-01T00:00:00Z");
        engram.write(
                "s",
                List.of(DocumentJson.ofTable("t", "City,Units\nAccra,7\n", Notation.UNSTATED)
                        .withTime(Times.micros(time))));
        String sum = "(table \"t\") (sum v0 Units)";
        assertThat(engram.run("s", sum, AskOptions.DEFAULT.withAsOf(time)).answers())
                .map(Answer::text)
                .containsExactly("7");
        assertThatThrownBy(() -> engram.run("s", sum, AskOptions.DEFAULT.withAsOf(time.minusSeconds(1))))
                .hasMessage("There is no table \"t\" as of that time.");

        engram.delete("s", List.of("t"));
        assertThatThrownBy(() -> engram.run("s", sum, AskOptions.DEFAULT)).hasMessage("There is no table \"t\".");
        assertThat(facts("s")).isEmpty();
    }

    @Test
    void tablesSurviveAnExportAnotherModelAndABackup() throws IOException {
        Path sheets = Files.createDirectory(folder.resolve("sheets"));
        Files.writeString(
                sheets.resolve("a.md"),
                "Mary went to the garden.\n\n|A|B|\n|-|-|\n|x|1|\n\n|A|B|\n|-|-|\n|y \\| z|2,5|\n");
        Files.writeString(
                sheets.resolve("long.csv"), "Orders\nNote;Price\n" + ("word ".repeat(40) + ";1,5\n").repeat(400));
        engram.ingest("s", List.of(Source.of(sheets)), false, Assertions::fail);

        engram.ingest(
                "copy",
                List.of(Source.of(Files.writeString(folder.resolve("s.jsonl"), export("s")))),
                false,
                Assertions::fail);
        engram.operations().reencode("copy", OTHER);
        engram.operations().backup(folder.resolve("backup"));
        Backup.restore(folder.resolve("backup"), folder.resolve("restored"));

        assertThat(export("copy")).isEqualTo(export("s"));
        try (Engram restored = Engram.open(folder.resolve("restored"))) {
            assertThat(Asking.ofTable(restored, "copy", "long.csv", "(sum v0 Price)"))
                    .containsExactly("600");
            assertThat(Asking.ofTable(restored, "copy", "a.md", "(hop v0 A)")).containsExactly("x");
            assertThat(Asking.ofTable(restored, "copy", "a.md#2", "(filter v0 B \"2.5\") (hop v1 A)"))
                    .containsExactly("y | z");
            assertThat(restored.operations().check(false))
                    .isEqualTo(new Findings(4, 2 * 805, List.of(), List.of(), false));
        }
    }

    @Test
    void aTableThatIsTooLongForOneLineOfAnExportComesBackWholeOrNotAtAll() throws IOException {
        Path sheet = Files.writeString(
                folder.resolve("t.csv"), "Padding,Units\n" + ("-".repeat(60_000) + ",2\n").repeat(290));
        engram.ingest("s", List.of(Source.of(sheet)), false, Assertions::fail);
        List<String> lines = export("s").lines().toList();
        Path whole = Files.write(folder.resolve("whole.jsonl"), lines);
        Path cut = Files.write(folder.resolve("cut.jsonl"), lines.subList(0, 2));
        Path headless = Files.write(folder.resolve("headless.jsonl"), lines.subList(lines.size() - 2, lines.size()));
        List<String> problems = new ArrayList<>();

        engram.ingest("copy", Stream.of(whole, cut, headless).map(Source::of).toList(), false, problems::add);

        assertThat(problems).hasSize(2).allMatch(problem -> problem.contains("t.csv\" is missing"));
        assertThat(Asking.ids(engram, "copy")).isEqualTo(Asking.ids(engram, "s"));
        assertThat(Asking.ofTable(engram, "copy", "t.csv", "(sum v0 Units)")).containsExactly("580");
    }

    @Test
    void afterAPurgeNoFileHoldsDeletedText() throws IOException {
        write("replaced", "Zqxjwv went to the garden.");
        write("deleted/1", "Kvwqzj went to the garden.");
        engram.write("dropped", List.of(Document.of("a", "Jzwkvq went to the garden.")));
        assertThat(Asking.ids(engram, "s")).hasSize(2);
        write("replaced", "Mary went to the office.");
        engram.deleteWhere("s", Filter.NONE.withPrefix("deleted/"), null);
        engram.dropSpace("dropped");
        assertThat(bytesOnDisk()).contains("qxjwv", "vwqzj", "zwkvq");

        engram.operations().purge();

        assertThat(Stream.of("qxjwv", "vwqzj", "zwkvq").filter(bytesOnDisk()::contains))
                .isEmpty();
        assertThat(Asking.answers(engram, "s", "Where is Mary?")).containsExactly("office");
    }

    @Test
    void aSpaceMovesToAnotherModelWhileItIsWrittenAndAsked() {
        engram.write(
                "s",
                IntStream.range(0, 3000)
                        .mapToObj(i -> Document.of("d" + i, "John went to the office."))
                        .toList());
        write("long", Asking.longStory());

        CompletableFuture<Space> moved =
                CompletableFuture.supplyAsync(() -> engram.operations().reencode("s", OTHER));
        int rounds = 0;
        for (; !moved.isDone() || rounds < 2; rounds++) {
            String place = rounds % 2 == 0 ? "garden" : "kitchen";
            engram.delete("s", List.of("d" + (2999 - rounds)));
            write("d" + rounds % 7, "John went to the " + place + ".");
            assertThat(Asking.answers(engram, "s", "Where is John?")).containsExactly(place);
        }

        assertThat(engram.space("s")).contains(moved.join());
        assertThat(moved.join().model()).isEqualTo(OTHER.hash());
        assertThat(Asking.ids(engram, "s")).hasSize(3001 - rounds);
        assertThat(Asking.answers(engram, "s", "Where is Mary?")).containsExactly("office");
        assertThat(engram.operations().check(false))
                .isEqualTo(new Findings(3001 - rounds, 9002 - rounds, List.of(), List.of(), false));
    }

    @Test
    void closingWaitsForAQueryInProgressAndRefusesLaterOnes() throws Exception {
        write("mary", "Mary went to the garden.");
        Thread closing = new Thread(engram::close);

        String text = engram.read("s", view -> {
            closing.start();
            while (closing.isAlive() && closing.getState() != Thread.State.WAITING) {
                Thread.onSpinWait();
            }
            return view.document("mary").orElseThrow().text();
        });
        closing.join();

        assertThat(text).isEqualTo("Mary went to the garden.");
        assertThatThrownBy(() -> Asking.ids(engram, "s")).isInstanceOf(UnavailableException.class);
    }

    private void write(String id, String text) {
        engram.write("s", List.of(Document.of(id, text)));
    }

    private String export(String space) throws IOException {
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        engram.operations().export(space, lines, Assertions::fail);
        return lines.toString(UTF_8);
    }

    private List<List<Object>> facts(String space) {
        return engram.read(space, view -> view.facts(null, null, Limits.PAGE)).items().stream()
                .map(cited -> List.<Object>of(cited.fact(), cited.order().time(), cited.citation()))
                .toList();
    }

    private String bytesOnDisk() throws IOException {
        StringBuilder all = new StringBuilder();
        try (Stream<Path> files = Files.walk(folder.resolve("store"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                all.append(file.toFile().length() == 0 ? "" : Files.readString(file, StandardCharsets.ISO_8859_1));
            }
        }
        return all.toString();
    }

    private static Model another() {
        try {
            return Model.read(
                    ModelFile.read(STORIES.bytes(), "stories")
                            .put("note.json", "x")
                            .toBytes(),
                    "another");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

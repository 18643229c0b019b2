package dev.engram.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.engram.index.Document;
import dev.engram.index.InvalidInputException;
import dev.engram.index.SpaceSnapshot;
import dev.engram.ingest.json.DocumentJson;
import dev.engram.ingest.json.UnknownFields;
import dev.engram.machine.AskOptions;
import dev.engram.machine.Evidence;
import dev.engram.machine.Model;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class IngestTest {
    private static final Model STORIES = Model.load("stories");

    private final List<String> problems = new ArrayList<>();
    private final List<String> notices = new ArrayList<>();
    private final BlockingQueue<IngestReport> progress = new LinkedBlockingQueue<>();
    private final IngestListener listener = new IngestListener() {
        @Override
        public void problem(String message) {
            problems.add(message);
        }

        @Override
        public void notice(String message) {
            notices.add(message);
        }

        @Override
        public void progress(IngestReport soFar) {
            progress.add(soFar);
        }
    };
    private Path notes;
    private Engram engram;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        notes = Files.createDirectory(folder.resolve("notes"));
        engram = Engram.openOrCreate(notes.resolve("store"), STORIES);
    }

    @AfterEach
    void close() {
        engram.close();
    }

    @Test
    void readsAFolderInPathOrderAndPassesOverWhatIsUnchanged() throws IOException {
        write("b/2.md", "# Later\n\n*Mary* went to the garden.\n\n    Mary went to the office.");
        write("a.txt", "Mary went to the kitchen.");
        write("c.jsonl", "\uFEFF{\"text\": \"John went to the office.\"}\r\n\r\n{\"id\": \"x\", \"text\": \"Hello.\"}");
        write("kb.txt", "Up|\"directed_by\"|\"Pete Docter\"|\n");
        write("photo.png", "?");
        write(".hidden/d.txt", "Mary went to the bedroom.");

        assertThat(ingest(false).documents()).isEqualTo(5);
        assertThat(Asking.ids(engram, "s"))
                .containsExactly("notes/a.txt", "notes/b/2.md", "notes/c.jsonl:1", "notes/kb.txt:1", "x");
        assertThat(Asking.answers(engram, "s", "Where is Mary?")).containsExactly("garden");
        assertThat(engram.run("s", "(hop \"up\" directed_by)", AskOptions.DEFAULT)
                        .answers()
                        .get(0)
                        .text())
                .isEqualTo("Pete Docter");
        assertThat(notices).singleElement().asString().contains("photo.png");
        assertThat(problems).isEmpty();

        assertThat(ingest(false)).isEqualTo(new IngestReport(0, 0, 0, 5, 0, 0));
        assertThat(engram.ingest("s", List.of(Source.of(notes.resolve("a.txt"))), false, listener)
                        .unchanged())
                .isEqualTo(1);
    }

    @Test
    void theLastLineWithAnIdWinsOnEveryRun() throws IOException {
        write("a.jsonl", """
                {"id": "x", "text": "Mary went to the kitchen."}
                {"id": "x", "text": "Mary went to the garden."}
                """);
        ingest(false);
        ingest(false);
        assertThat(Asking.answers(engram, "s", "Where is Mary?")).containsExactly("garden");
    }

    @Test
    void readingRepeatedIdsAgainDoesNotMakeThemNews() throws IOException {
        String hall = "{\"id\": \"x\", \"text\": \"Ann went to the hall.\"}\n";
        write("a.jsonl", hall + hall.replace("hall", "den"));
        write("b.jsonl", hall.replace("hall", "park"));
        write("c.txt", "Ann went to the zoo.");
        ingest(false);

        assertThat(ingest(true)).isEqualTo(new IngestReport(0, 0, 0, 2, 0, 0));
        assertThat(Asking.answers(engram, "s", "Where is Ann?")).containsExactly("zoo");

        write("b.jsonl", hall.replace("hall", "park") + hall.replace("hall", "yard"));
        ingest(false);
        assertThat(Asking.answers(engram, "s", "Where is Ann?")).containsExactly("yard");
    }

    @Test
    void syncDeletesOnlyWhatHasGoneFromTheFolder() throws IOException {
        write("gone.txt", "Mary went to the kitchen.");
        write("lines.jsonl", "{\"id\": \"kept\", \"text\": \"a\"}\n{\"id\": \"cut\", \"text\": \"b\"}");
        write("broken.jsonl", "{\"id\": \"unsure\", \"text\": \"c\"}");
        ingest(true);
        engram.write("s", List.of(Document.of("notes/by-hand", "d")));

        Files.delete(notes.resolve("gone.txt"));
        write("lines.jsonl", "{\"id\": \"kept\", \"text\": \"a\"}");
        write("broken.jsonl", "{\"id\": \"unsure\", \"text\": ");

        assertThat(ingest(true).deleted()).isEqualTo(2);
        assertThat(Asking.ids(engram, "s")).containsExactly("kept", "notes/by-hand", "unsure");
        assertThatThrownBy(() -> Source.of(notes.resolve("missing"))).hasMessageContaining("no such file or folder");
    }

    @Test
    void malformedInputIsNamedAndTheRestIsKept() throws IOException {
        Files.writeString(
                notes.resolve("a.jsonl"),
                "{\"text\": \"a\"}\n{\"text\n{\"text\": \"\0\"}\n{\"text\": \"b\"}",
                ISO_8859_1);
        write("b.txt", "Mary went to the kitchen.".repeat(9) + "\0");
        write("c.txt", "a|b|c\nd|e\nf|g|h");

        assertThat(ingest(false).problems()).isEqualTo(4);
        assertThat(problems)
                .satisfiesExactly(
                        problem -> assertThat(problem).contains("a.jsonl:2: malformed JSON"),
                        problem -> assertThat(problem).contains("a.jsonl:3: this is not UTF-8"),
                        problem -> assertThat(problem).contains("b.txt:1: this is not UTF-8"),
                        problem -> assertThat(problem).contains("c.txt:2: expected subject|relation|object"));
        assertThat(Asking.ids(engram, "s"))
                .containsExactly("notes/a.jsonl:1", "notes/a.jsonl:4", "notes/c.txt:1", "notes/c.txt:3");
    }

    @Test
    void aLongFileKeepsItsTextItsOffsetsAndItsTopicAcrossParts() throws IOException {
        String text = "😀 Hello.\n" + Asking.longStory();
        write("long.txt", text);
        assertThat(ingest(false).sentences()).isEqualTo(6003);

        Evidence evidence = engram.ask("s", "Where is Mary?", AskOptions.DEFAULT)
                .answers()
                .get(0)
                .evidence()
                .get(0);
        assertThat(Asking.text(engram, "s", "notes/long.txt")).isEqualTo(text);
        assertThat(text.substring(
                        text.offsetByCodePoints(0, evidence.start()), text.offsetByCodePoints(0, evidence.end())))
                .isEqualTo("Then she went to the office.");
    }

    @Test
    void contextResolvesAPronounAndGivesNoFacts() {
        String position = engram.write("s", DocumentJson.parseAll("""
                {"context": "Mary went to the kitchen.", "text": "Then she went to the garden."}""", UnknownFields.IGNORED));

        engram.await(position, Duration.ZERO);
        assertThat(Asking.answers(engram, "s", "Where is Mary?")).containsExactly("garden");
        assertThat(engram.read("s", SpaceSnapshot::stats).facts()).isEqualTo(1);
        assertThatThrownBy(() -> engram.await(position + "0", Duration.ZERO)).isInstanceOf(UnavailableException.class);
        assertThatThrownBy(() -> engram.await("soon", Duration.ZERO)).isInstanceOf(InvalidInputException.class);
    }

    @Test
    @Timeout(120)
    void aSlowPipesLinesBecomeDurableWhileItIsOpen() throws Exception {
        PipedOutputStream pipe = new PipedOutputStream();
        Source source = new Source.Piped("pipe", new PipedInputStream(pipe), Format.TEXT);
        CompletableFuture<IngestReport> run =
                CompletableFuture.supplyAsync(() -> engram.ingest("s", List.of(source), false, listener));

        pipe.write("Mary went to the kitchen.\nThen she we".getBytes(UTF_8));
        pipe.flush();
        assertThat(progress.take().sentences()).isEqualTo(1);
        assertThat(Asking.answers(engram, "s", "Where is Mary?")).containsExactly("kitchen");

        pipe.write("nt to the garden.".getBytes(UTF_8));
        pipe.close();
        assertThat(run.get().sentences()).isEqualTo(2);
        assertThat(Asking.answers(engram, "s", "Where is Mary?")).containsExactly("garden");
    }

    private IngestReport ingest(boolean sync) {
        return engram.ingest("s", List.of(Source.of(notes)), sync, listener);
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(notes.resolve(name).getParent());
        Files.writeString(notes.resolve(name), text);
    }
}

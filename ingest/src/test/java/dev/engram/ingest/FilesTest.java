package dev.engram.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.engram.index.Filter;
import dev.engram.index.Order;
import dev.engram.index.Passage;
import dev.engram.index.SpaceSnapshot;
import dev.engram.ingest.internal.extraction.PdfSample;
import dev.engram.machine.Model;
import dev.engram.machine.SearchOptions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.poi.xwpf.usermodel.XWPFDocument;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A folder of files as people have them, through the real store. */
class FilesTest implements IngestListener {
    private final List<String> problems = new ArrayList<>();
    private final List<String> notices = new ArrayList<>();
    private Path notes;
    private Model model;
    private Engram engram;

    @Override
    public void problem(String message) {
        problems.add(message);
    }

    @Override
    public void notice(String message) {
        notices.add(message);
    }

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        notes = Files.createDirectory(folder.resolve("notes"));
        model = Model.load("stories");
        engram = Engram.openOrCreate(folder.resolve("store"), model);
    }

    @AfterEach
    void close() {
        engram.close();
        model.close();
    }

    @Test
    void answersFromEveryFormatAndEncodesOnlyWhatChanged() throws IOException {
        write("a.HTML", "<p>Mary went to the kitchen.<pre>Mary went to the cellar.</pre>");
        write("b.pdf", pdf("John went to the office."));
        write("c.docx", word("Sandra went to the garden."));
        write("README", "Daniel went to the\nhallway.");
        write("NEWS.Debian.gz", packed("Fred went to the bedroom."));

        assertThat(ingest()).isEqualTo(new IngestReport(5, 6, 5, 0, 0, 0));
        assertThat(List.of("Mary", "John", "Sandra", "Daniel", "Fred"))
                .flatMap(this::whereIs)
                .containsExactly("kitchen", "office", "garden", "hallway", "bedroom");
        assertThat(search("cellar")).containsExactly("Mary went to the cellar.");

        write("b.pdf", pdf("John went to the garden."));
        assertThat(ingest()).isEqualTo(new IngestReport(1, 1, 1, 4, 0, 0));
        assertThat(whereIs("John")).containsExactly("garden");
    }

    @Test
    void namesAndPassesOverBinaryFilesAndPrograms() throws IOException {
        byte[] binary = {0x7F, 'E', 'L', 'F', 2, 1, 0, 0};
        List<String> names = List.of("core", "data.txt", "data.md", "photo.png", "~$open.docx");
        for (String name : names) {
            write(name, binary);
        }
        write("build", "#!/bin/sh\necho Mary went home.");

        assertThat(ingest()).isEqualTo(new IngestReport(0, 0, 0, 0, 0, 0));
        assertThat(notices).hasSize(6).anyMatch(notice -> notice.contains("build: it is a program"));
        assertThat(names).allMatch(name -> notices.stream().anyMatch(notice -> notice.contains(name + ": ")));
    }

    @Test
    void textWithAStrayNulIsAProblemAndNotABinaryFile() throws IOException {
        write("a.txt", "Mary went to the kitchen.\n".repeat(9) + "\0");

        assertThat(ingest().problems()).isEqualTo(1);
        assertThat(problems).singleElement().asString().contains("a.txt:10: ", "NUL");
    }

    @Test
    void theStoreKeepsEachSentencesTitleAndHeading() throws IOException {
        write("a.txt", "Sprig\n=====\n\nUsage\n-----\n\n" + Asking.longStory());
        ingest();

        assertThat(engram.search("s", "office", SearchOptions.DEFAULT.withLimit(1)))
                .singleElement()
                .satisfies(passage -> {
                    assertThat(passage.title()).isEqualTo("Sprig");
                    assertThat(passage.headings()).endsWith("Usage");
                });
    }

    @Test
    void aFileThatBecomesDamagedIsNamedAndKeepsItsLastVersion() throws IOException {
        write("a.pdf", pdf("Mary went to the kitchen."));
        write("b.docx", word("John went to the office."));
        write("c.txt.gz", packed("Fred went to the bedroom."));
        ingest();
        for (String name : List.of("a.pdf", "b.docx", "c.txt.gz")) {
            byte[] whole = Files.readAllBytes(notes.resolve(name));
            write(name, Arrays.copyOf(whole, whole.length / 2));
        }
        write("d.txt", "Sandra went to the garden.");

        assertThat(ingest()).isEqualTo(new IngestReport(1, 1, 1, 0, 0, 3));
        assertThat(problems)
                .satisfiesExactly(
                        problem -> assertThat(problem).contains("a.pdf: ", "damaged"),
                        problem -> assertThat(problem).contains("b.docx: ", "damaged"),
                        problem -> assertThat(problem).contains("c.txt.gz: ", "damaged"));
        assertThat(List.of("Mary", "John", "Fred"))
                .flatMap(this::whereIs)
                .containsExactly("kitchen", "office", "bedroom");
    }

    @Test
    void syncDeletesNothingWhenTheFolderIsMissing() throws IOException {
        write("a.txt", "Mary went to the kitchen.");
        ingest();
        Source whileItWasThere = Source.of(notes);
        Files.move(notes, notes.resolveSibling("moved"));

        assertThatThrownBy(this::ingest).hasMessageContaining("no such file or folder");
        assertThat(engram.ingest("s", List.of(whileItWasThere), true, this))
                .isEqualTo(new IngestReport(0, 0, 0, 0, 0, 1));
        assertThat(whereIs("Mary")).containsExactly("kitchen");
    }

    @Test
    void aByteOrderMarkWindowsLineEndsAndDecomposedAccentsChangeNoAnswer() throws IOException {
        write("a.txt", "\uFEFFZoe\u0308 went to the\r\ncafe\u0301.\r\n");
        ingest();

        assertThat(whereIs("Zoë")).containsExactly("café");
        assertThat(search("café")).hasSize(1);
    }

    @Test
    void aHugeTokenIsNoErrorInAnyFormat() throws IOException {
        String token = "x".repeat(100_000);
        write("a.txt", token + "\n=====\n\nMary went to the " + token + ".");
        write("b.md", "# " + token + "\n\nSee ![a](data:" + token + ") now.\n\n    " + token);
        write("c.html", "<title>" + token + "</title><h1>" + token + "</h1>John went to the office.");

        assertThat(ingest().problems()).isZero();
        assertThat(engram.read("s", SpaceSnapshot::stats).documents()).isEqualTo(3);
        assertThat(whereIs("John")).containsExactly("office");
    }

    @Test
    void textInAnotherLanguageCanBeSearched() throws IOException {
        write("a.txt", "Die Straße führt nach Köln. Мария пошла на кухню. 他去了厨房。");
        ingest();

        assertThat(search("köln")).containsExactly("Die Straße führt nach Köln.");
        assertThat(search("кухню")).containsExactly("Мария пошла на кухню.");
        assertThat(search("厨房")).containsExactly("他去了厨房。");
    }

    @Test
    void readsAPipedPdf() throws IOException {
        Source pipe = new Source.Piped("pipe", new ByteArrayInputStream(pdf("Mary went to the office.")), Format.PDF);
        engram.ingest("s", List.of(pipe), false, this);

        assertThat(whereIs("Mary")).containsExactly("office");
    }

    @Test
    void aPassageHasItsOwnPageAndSpeakerAndFiltersGoByThat() throws IOException {
        write(
                "a.pdf",
                new PdfSample()
                        .page()
                        .prose("Mary went to the kitchen.")
                        .page()
                        .prose("John went to the office.")
                        .bytes());
        write("b.txt", "Ida: I like the garden.\nBo: I hate the garden.");
        ingest();

        assertThat(engram.search("s", "office", SearchOptions.DEFAULT))
                .first()
                .extracting(Passage::location)
                .isEqualTo("page 2");
        assertThat(engram.search("s", "garden", SearchOptions.DEFAULT.withFilter(Filter.NONE.withSpeaker("Bo"))))
                .map(passage -> passage.speaker() + ": " + passage.sentence())
                .containsExactly("Bo: I hate the garden.");
    }

    @Test
    @Timeout(120)
    void aWatchFollowsASaveARenameAndARemovalAndOldNewsStaysOld() throws Exception {
        write("a.txt", "Mary went to the kitchen.");
        write("b.txt", "Mary went to the garden.");
        write("c.txt", "John went to the office.");
        write("earlier.txt", "Fred went to the cellar.");
        ingest();
        Files.delete(notes.resolve("earlier.txt"));
        Watch watch = new Watch(List.of(Source.of(notes)), notes.resolveSibling("store"));
        List<IngestReport> reports = new ArrayList<>();

        Files.move(notes.resolve("a.txt"), notes.resolve("z.txt"));
        write("c.txt~", "John went to the office.");
        write(".c.txt.new", "John went to the hallway.");
        Files.move(notes.resolve(".c.txt.new"), notes.resolve("c.txt"), StandardCopyOption.REPLACE_EXISTING);
        watch.next(changed -> reports.add(engram.ingest("s", changed, true, this)));
        assertThat(List.of("Mary", "John", "Fred"))
                .flatMap(this::whereIs)
                .containsExactly("garden", "hallway", "cellar");

        Files.delete(notes.resolve("b.txt"));
        watch.next(changed -> reports.add(engram.ingest("s", changed, true, this)));
        assertThat(whereIs("Mary")).containsExactly("kitchen");
        assertThat(reports).containsExactly(new IngestReport(2, 2, 2, 0, 1, 0), new IngestReport(0, 0, 0, 0, 1, 0));
    }

    private IngestReport ingest() {
        return engram.ingest("s", List.of(Source.of(notes)), true, this);
    }

    private List<String> whereIs(String name) {
        return Asking.answers(engram, "s", "Where is " + name + "?");
    }

    private List<String> search(String words) {
        return engram.read("s", view -> view.search(words, 5, Order.END)).stream()
                .map(Passage::sentence)
                .toList();
    }

    private void write(String name, String text) throws IOException {
        write(name, text.getBytes(UTF_8));
    }

    private void write(String name, byte[] bytes) throws IOException {
        Files.write(notes.resolve(name), bytes);
    }

    private static byte[] pdf(String line) throws IOException {
        return new PdfSample().page().prose(line).bytes();
    }

    private static byte[] word(String paragraph) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (XWPFDocument document = new XWPFDocument()) {
            document.createParagraph().createRun().setText(paragraph);
            document.write(file);
        }
        return file.toByteArray();
    }

    private static byte[] packed(String text) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (OutputStream packing = new GZIPOutputStream(file)) {
            packing.write(text.getBytes(UTF_8));
        }
        return file.toByteArray();
    }
}

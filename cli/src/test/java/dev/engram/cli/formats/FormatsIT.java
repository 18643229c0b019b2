package dev.engram.cli.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.broker.BrokerProcess;
import dev.engram.cli.Asking;
import dev.engram.index.Document;
import dev.engram.index.Passage;
import dev.engram.index.Space;
import dev.engram.ingest.Engram;
import dev.engram.ingest.KafkaSettings;
import dev.engram.ingest.Operations;
import dev.engram.machine.Model;
import dev.engram.machine.SearchOptions;
import dev.engram.machine.internal.networks.Sha256;
import dev.engram.training.Evaluation;
import dev.engram.training.QuestionFile;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a release stored opens whole today. If this fails, mend the code or add a migration: the samples never change. */
@Timeout(180)
class FormatsIT {
    static final Path FOLDERS = Path.of("src/test/formats");

    @TempDir
    Path scratch;

    static List<Path> samples() throws IOException {
        try (Stream<Path> folders = Files.list(FOLDERS)) {
            return folders.filter(Files::isDirectory).sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("samples")
    void aStoreAnswersAndTakesWrites(Path sample) throws IOException {
        try (Engram engram = Engram.open(unzip(sample.resolve("store.zip")))) {
            check(engram, sample);
            Sample.checkWriting(engram);
        }
    }

    @ParameterizedTest
    @MethodSource("samples")
    void aBackupIsRestoredAndAnswers(Path sample) throws IOException {
        Operations.restore(unzip(sample.resolve("backup.zip")), scratch.resolve("store"));
        try (Engram engram = Engram.open(scratch.resolve("store"))) {
            check(engram, sample);
        }
    }

    @ParameterizedTest
    @MethodSource("samples")
    void aNodeBuildsItselfFromTheTopicsAndAnEncoderGoesOn(Path sample) throws Exception {
        KafkaSettings kafka = TopicDump.load(sample.resolve("topics.json"), BrokerProcess.servers(), sample);
        try (Engram node = Engram.connect(scratch.resolve("node"), null, kafka, false, notice -> {})) {
            while (!node.isReady()) {
                assertThat(node.failure().toCompletableFuture()).isNotDone();
                Thread.sleep(20);
            }
            check(node, sample);
        }
        try (Engram node = Engram.connect(scratch.resolve("node"), null, kafka, true, notice -> {})) {
            Sample.checkWriting(node);
            assertThat(node.streamStatus().orElseThrow().records()).isLessThanOrEqualTo(1);

            node.operations().purge();
            TopicDump.save(kafka, scratch.resolve("purged.json"));
            assertThat(scratch.resolve("purged.json"))
                    .content()
                    .contains("default/long")
                    .doesNotContain("default/deleted", "Sandra went to the hallway", "dropped/old");
        }
    }

    @ParameterizedTest
    @MethodSource("samples")
    void aModelKnowsAllThatItWasTaught(Path sample) {
        try (Model model = Model.load(sample.resolve("taught.model").toString())) {
            for (Lesson lesson : Lesson.values()) {
                assertThat(Evaluation.DEFAULT
                                .score(
                                        model,
                                        List.of(QuestionFile.of(lesson.pairs())),
                                        List.of(lesson.documents()),
                                        problem -> {},
                                        (question, reply) -> {})
                                .accuracy())
                        .as(lesson.name())
                        .isEqualTo(1);
            }
        }
    }

    /** Users' taught models hold its entries. */
    @Test
    void theFirstReleasedEnglishModelAnswers() throws IOException {
        byte[] file = Files.readAllBytes(FOLDERS.resolve("1/english.model"));
        assertThat(Sha256.hex(file)).isEqualTo(UpgradeIT.RELEASED_ENGLISH);

        try (Model model = Model.read(file, "released");
                Engram engram = Engram.openOrCreate(scratch, model)) {
            engram.write(Space.DEFAULT, List.of(Document.of("a", "Team Orchid owns billing.")));
            assertThat(Asking.answers(engram, Space.DEFAULT, "Who owns billing?"))
                    .containsExactly("Team Orchid");
        }
    }

    @ParameterizedTest
    @MethodSource("samples")
    void aStoreOfTheDefaultModelIsSearchedWithTheVectorsThatItHas(Path sample) throws IOException {
        try (Engram engram = Engram.open(unzip(sample.resolve("english-store.zip")))) {
            assertThat(engram.search(
                            Space.DEFAULT, sample.endsWith("1") ? "beehives" : "insects", SearchOptions.DEFAULT))
                    .extracting(Passage::document)
                    .containsExactly("bees");
        }
    }

    private static void check(Engram engram, Path sample) {
        Sample.check(engram);
        if (!sample.endsWith("1")) {
            Sample.checkFormat2(engram);
        }
    }

    private Path unzip(Path file) throws IOException {
        return unzip(file, scratch);
    }

    static Path unzip(Path file, Path scratch) throws IOException {
        Path folder = scratch.resolve("unzipped");
        try (FileSystem zip = FileSystems.newFileSystem(file);
                Stream<Path> entries = Files.walk(zip.getPath("/"))) {
            for (Path entry : entries.toList()) {
                Files.copy(entry, Path.of(folder + entry.toString()));
            }
        }
        return folder;
    }
}

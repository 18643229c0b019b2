package dev.engram.cli.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.broker.BrokerProcess;
import dev.engram.index.Document;
import dev.engram.index.Space;
import dev.engram.index.internal.store.Store;
import dev.engram.ingest.Engram;
import dev.engram.ingest.KafkaSettings;
import dev.engram.machine.Model;
import dev.engram.machine.ModelLineage;
import dev.engram.machine.TrainingSettings;
import dev.engram.machine.internal.model.ModelFile;
import dev.engram.training.QuestionFile;
import dev.engram.training.Training;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Writes a new folder for {@link FormatsIT}. Its name keeps it out of the test run: see docs/contributing.md. */
class SampleWriter {
    @TempDir
    Path scratch;

    @Test
    void write() throws Exception {
        Path folder = FormatsIT.FOLDERS.resolve(System.getProperty("sample"));
        assertThat(folder).as("Released samples are never written again").doesNotExist();
        Files.createDirectories(folder);
        writeEnglishStore(folder.resolve("english-store.zip"));
        KafkaSettings kafka = new KafkaSettings(BrokerProcess.servers(), "sample-" + folder.getFileName(), 1, folder);
        try (Model stories = Model.load("stories");
                Model other = withAnotherHash(stories)) {
            Files.write(folder.resolve("stories.model"), stories.bytes());
            Files.write(folder.resolve("other.model"), other.bytes());

            try (Engram engram = Engram.openOrCreate(scratch.resolve("local"), stories)) {
                Sample.write(engram, other);
                Sample.check(engram);
            }
            zip(scratch.resolve("local"), folder.resolve("store.zip"));
            try (Engram node = Engram.connect(scratch.resolve("node"), stories, kafka, true, notice -> {});
                    OutputStream backup = Files.newOutputStream(folder.resolve("backup.zip"))) {
                Sample.write(node, other);
                Sample.check(node);
                node.operations().backup(backup);
            }
            TopicDump.save(kafka, folder.resolve("topics.json"));
            try (Model taught = teach(stories)) {
                Files.write(folder.resolve("taught.model"), taught.bytes());
            }
        }
    }

    /** Its copy of the model is left empty, since that is large, and a shipped model is found by its hash. */
    private void writeEnglishStore(Path file) throws IOException {
        Path folder = scratch.resolve("english");
        try (Store store = Store.openOrCreate(folder)) {
            store.createSpace(new Space(Space.DEFAULT, ModelLineage.hashOf("english")), new byte[0]);
        }
        try (Engram engram = Engram.open(folder)) {
            engram.write(Space.DEFAULT, List.of(Document.of("bees", "I keep bees in two beehives behind the shed.")));
        }
        zip(folder, file);
    }

    private static Model withAnotherHash(Model model) throws IOException {
        return Model.read(
                ModelFile.read(model.bytes(), "").put("other.json", true).toBytes(), "other");
    }

    private static Model teach(Model from) {
        Model model = from;
        for (Lesson lesson : Lesson.values()) {
            Model next = new Training(TrainingSettings.DEFAULT, model, lesson.answerer)
                    .run(
                            List.of(QuestionFile.of(lesson.pairs())),
                            List.of(lesson.documents()),
                            problem -> {},
                            line -> {})
                    .model();
            if (!model.hash().equals(from.hash())) {
                model.close();
            }
            model = next;
        }
        return model;
    }

    /** RocksDB's own log names the folder that it was written in, and is not needed. */
    private static void zip(Path store, Path file) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(file, Map.of("create", true));
                Stream<Path> files = Files.walk(store)) {
            for (Path path : files.skip(1).toList()) {
                if (!path.getFileName().toString().startsWith("LOG")) {
                    Files.copy(path, zip.getPath(store.relativize(path).toString()));
                }
            }
        }
    }
}

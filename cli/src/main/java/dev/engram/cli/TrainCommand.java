package dev.engram.cli;

import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.engram.index.EngramException;
import dev.engram.ingest.io.FileFailure;
import dev.engram.machine.Model;
import dev.engram.machine.TrainingSettings;
import dev.engram.training.Trained;
import dev.engram.training.Training;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "train",
        description = "Teach a model from questions and answers, or adapt one, and print its held-out score.",
        footer = Main.EXAMPLE + "train --out tickets.model --seed 1 questions.jsonl")
final class TrainCommand implements Callable<Integer> {
    @Mixin
    QuestionOptions questions = new QuestionOptions();

    @Mixin
    DeviceOption device = new DeviceOption();

    @Option(names = "--out", required = true, paramLabel = "FILE", description = "Where to write the model.")
    Path out = Path.of("");

    @Option(names = "--from", paramLabel = "MODEL", description = "Adapt this model, a shipped name or a file.")
    @Nullable
    String from;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "The same seed gives the same model. Default: ${DEFAULT-VALUE}")
    long seed = TrainingSettings.DEFAULT.seed();

    @Option(
            names = "--answerer",
            paramLabel = "NAME",
            description =
                    "The one answerer to teach: programmer (stories or triples), decomposer (triples), domain (documents)"
                            + " or tables."
                            + " Default: all that suit the questions.")
    @Nullable
    String answerer;

    @Override
    public Integer call() {
        if (answerer != null && !Training.ANSWERERS.contains(answerer)) {
            throw new WrongUsageException("There is no answerer \"" + answerer + "\" to teach. Choose from: "
                    + String.join(", ", Training.ANSWERERS) + ".");
        }
        questions.refuseToOverwrite(out);
        device.use();
        Reporter reporter = new Reporter();
        try (Model base = from == null ? null : Model.load(from)) {
            Path draft = createDraft();
            Path checkpoints = out.resolveSibling(out.getFileName() + ".checkpoints");
            Trained trained = new Training(TrainingSettings.DEFAULT.withSeed(seed), base, answerer, checkpoints)
                    .run(questions.read(reporter), questions.sources(), reporter, Terminal::note);
            try (Model model = trained.model()) {
                Files.write(draft, model.bytes(), WRITE, SYNC);
                Files.move(draft, out, StandardCopyOption.ATOMIC_MOVE);
                Terminal.print("Wrote " + out + ", the model " + model.hash() + ".");
            }
            removeAll(checkpoints);
            printScore(trained);
        } catch (IOException e) {
            throw new EngramException("Cannot write " + out + ": " + FileFailure.reason(e), e);
        }
        return reporter.exitStatus();
    }

    private static void printScore(Trained trained) {
        Trained.Domain domain = trained.domain();
        if (domain != null) {
            Terminal.print("Learned from " + domain.usable() + " of " + Terminal.count(domain.taught(), "pair") + ".");
        }
        Terminal.print("Held-out accuracy: " + Terminal.percent(trained.heldOutAccuracy()) + " of "
                + Terminal.count(trained.heldOut(), "question") + ".");
        if (domain != null) {
            Terminal.print(
                    "Held-out Hits@1, at --min-confidence 0: " + Terminal.percent(domain.heldOutHitsAtOne()) + ".");
        }
    }

    private static void removeAll(Path checkpoints) throws IOException {
        if (Files.isDirectory(checkpoints)) {
            try (DirectoryStream<Path> files = Files.newDirectoryStream(checkpoints, "policy*")) {
                for (Path file : files) {
                    Files.delete(file);
                }
            }
            Files.delete(checkpoints);
        }
    }

    /** Made before training, so that a wrong --out costs no time. An earlier model stays until the new one is whole. */
    private Path createDraft() throws IOException {
        if (Files.exists(out) && !Files.isRegularFile(out)) {
            throw new IOException("it is not a plain file");
        }
        Path draft = Files.createFile(out.resolveSibling(".engram-" + UUID.randomUUID()));
        draft.toFile().deleteOnExit();
        return draft;
    }
}

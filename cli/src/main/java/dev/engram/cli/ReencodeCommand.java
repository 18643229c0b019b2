package dev.engram.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.engram.index.EngramException;
import dev.engram.index.Space;
import dev.engram.ingest.Engram;
import dev.engram.ingest.Operations;
import dev.engram.ingest.internal.TemporaryFolder;
import dev.engram.machine.Model;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "reencode",
        description = "Move a space to another model. The old one answers until the new one has read every document."
                + " Run it again to go on after an interruption.",
        footer = Main.EXAMPLE + "reencode --space team --model team-2.model")
final class ReencodeCommand implements Runnable {
    @Mixin
    SpaceOptions space = new SpaceOptions();

    @Option(
            names = "--model",
            required = true,
            paramLabel = "MODEL",
            description = "A shipped model's name, or a file. The model that the space has gives up a move.")
    String name = "";

    @Mixin
    StreamOptions stream = new StreamOptions();

    private final Reporter reporter = new Reporter();

    @Override
    public void run() {
        // A stream needs no store of the caller's: a node for this one space builds itself, and is thrown away.
        try (Model model = Model.load(name);
                TemporaryFolder spare =
                        stream.servers != null && space.store.named == null ? new TemporaryFolder() : null) {
            space.store.use(
                    () -> stream.servers == null
                            ? Engram.open(space.store.folder())
                            : Engram.connect(
                                    spare == null ? space.store.folder() : spare.path(),
                                    model,
                                    spare == null
                                            ? stream.settings()
                                            : stream.settings().withSpaces(List.of(space.name)),
                                    false,
                                    Terminal::note),
                    engram -> move(engram.operations(), model),
                    remote -> move(remote, space.name, model, this::show));
            Terminal.print("The space \"" + space.name + "\" has the model " + model.hash() + ".");
        }
    }

    private boolean move(Operations operations, Model model) {
        CompletableFuture<Space> moved = CompletableFuture.supplyAsync(() -> operations.reencode(space.name, model));
        while (!moved.isDone()) {
            rest();
            operations.move(space.name).ifPresent(this::show);
        }
        try {
            return moved.join() != null;
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    static boolean move(Remote remote, String space, Model model, Consumer<Operations.Move> progress) {
        String path = Remote.space(space) + "/reencode";
        JsonNode report = remote.call("POST", path, model.bytes());
        for (; report.path("running").asBoolean(); report = remote.call("GET", path)) {
            rest();
            if (report.hasNonNull("move")) {
                progress.accept(Remote.as(report.get("move"), Operations.Move.class));
            }
        }
        if (!report.path("model").asText().equals(model.hash())) {
            throw new EngramException(
                    report.path("error").asText("The service stopped the move. Run this again to go on."));
        }
        return true;
    }

    private void show(Operations.Move move) {
        reporter.progress("Encoded " + move.encoded() + " of " + Terminal.count(move.documents(), "document"));
    }

    private static void rest() {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(200));
    }
}

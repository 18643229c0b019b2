package dev.engram.cli;

import dev.engram.index.Space;
import dev.engram.ingest.Engram;
import dev.engram.ingest.Operations;
import dev.engram.ingest.io.TemporaryFolder;
import dev.engram.machine.Model;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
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

    private final Progress progress = new Progress();

    @Override
    public void run() {
        // A stream needs no store of the caller's: a node for this one space builds itself, and is thrown away.
        try (Model model = Model.load(name);
                TemporaryFolder spare =
                        stream.servers != null && space.store.named == null ? new TemporaryFolder() : null) {
            space.store.run(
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
                    remote -> new RemoteSpace(remote, space.name).reencode(model, this::show));
            Terminal.print("The space \"" + space.name + "\" has the model " + model.hash() + ".");
        }
    }

    private void move(Operations operations, Model model) {
        CompletableFuture<Space> moved = CompletableFuture.supplyAsync(() -> operations.reencode(space.name, model));
        while (!moved.isDone()) {
            LockSupport.parkNanos(RemoteSpace.POLL.toNanos());
            operations.move(space.name).ifPresent(this::show);
        }
        try {
            moved.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private void show(Operations.Move move) {
        progress.show("Encoded " + move.encoded() + " of " + Terminal.count(move.documents(), "document"));
    }
}

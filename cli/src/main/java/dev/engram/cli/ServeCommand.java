package dev.engram.cli;

import dev.engram.index.Space;
import dev.engram.ingest.Engram;
import dev.engram.ingest.KafkaSettings;
import dev.engram.machine.Model;
import dev.engram.query.Service;
import dev.engram.query.access.Access;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        description = "Run the HTTP service. With --kafka, it encodes the stream and follows it.",
        footer = Main.EXAMPLE + "serve --port 8080 --kafka 127.0.0.1:9092")
final class ServeCommand implements Runnable {
    @Option(names = "--store", paramLabel = "DIR", description = StoreOptions.HELP)
    Path store = Path.of(StoreOptions.DEFAULT);

    @Mixin
    ModelOption model = new ModelOption();

    @Mixin
    DeviceOption device = new DeviceOption();

    @Mixin
    AccessOptions door = new AccessOptions();

    @Option(
            names = "--port",
            paramLabel = "N",
            converter = Port.class,
            description = "0 takes any free port. Default: 8080")
    int port = 8080;

    @Mixin
    StreamOptions stream = new StreamOptions();

    @Option(names = "--no-encode", description = "With --kafka: only follow the facts that other encoders write.")
    boolean noEncode;

    @Option(
            names = "--spaces",
            split = ",",
            paramLabel = "NAME",
            description = "With --kafka: serve only these spaces. A * at the end stands for anything.")
    List<String> spaces = List.of();

    @Mixin
    SourceOptions sources = new SourceOptions();

    @Override
    public void run() {
        if (sources.previews(stream)) {
            return;
        }
        Access access = door.access();
        device.use();
        try (Shutdown ignored = new Shutdown();
                Model named = model.load();
                Engram engram = open(named)) {
            ModelOption.refuseIfBoundToAnother(engram, Space.DEFAULT, named);
            // With Kafka it waits to be asked, since every process of the stream must be of this release first.
            if (stream.servers == null) {
                engram.operations().startUpgrade(Terminal::note);
            }
            CompletableFuture<RuntimeException> failure = engram.failure().toCompletableFuture();
            Service.run(
                    engram,
                    access,
                    door.host,
                    port,
                    address -> Terminal.note("Listening on " + address + ". Stop with Ctrl-C."));
            if (failure.isDone()) {
                throw failure.join();
            }
        }
    }

    private Engram open(@Nullable Model named) {
        if (stream.servers == null && !noEncode && spaces.isEmpty() && !sources.isGiven()) {
            return SharedStore.claim(store, () -> Engram.openOrCreate(store, named));
        }
        if (noEncode && sources.isGiven()) {
            throw new WrongUsageException("--topic and its options are for an encoder, and --no-encode runs none.");
        }
        KafkaSettings kafka =
                stream.settings(settings -> sources.applyTo(spaces.isEmpty() ? settings : settings.withSpaces(spaces)));
        return SharedStore.claim(store, () -> Engram.connect(store, named, kafka, !noEncode, Terminal::note));
    }
}

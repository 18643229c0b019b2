package dev.engram.cli;

import dev.engram.ingest.KafkaEncoder;
import dev.engram.ingest.KafkaSettings;
import dev.engram.machine.Model;
import dev.engram.query.Service;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "encode",
        description = "Run an encoder alone: from Kafka's documents topic, and your own, to its facts topic.",
        footer = Main.EXAMPLE + "encode --kafka 127.0.0.1:9092 --topic tickets --id-from /id --text-from /body")
final class EncodeCommand implements Runnable {
    @Mixin
    StreamOptions stream = new StreamOptions();

    @Mixin
    SourceOptions sources = new SourceOptions();

    @Mixin
    ModelOption model = new ModelOption();

    @Mixin
    DeviceOption device = new DeviceOption();

    @Option(names = "--host", paramLabel = "ADDRESS", description = "Where to listen, with --port. Default: 127.0.0.1")
    String host = "127.0.0.1";

    @Option(
            names = "--port",
            paramLabel = "N",
            converter = Port.class,
            description = "Serve health and metrics on this port.")
    @Nullable
    Integer port;

    @Override
    public void run() {
        if (sources.previews(stream)) {
            return;
        }
        KafkaSettings kafka = stream.settings(sources::applyTo);
        device.use();
        try (Shutdown shutdown = new Shutdown();
                Model named = model.load();
                KafkaEncoder encoder = KafkaEncoder.start(kafka, named, Terminal::note)) {
            List<String> topics = new ArrayList<>(List.of(kafka.prefix() + ".documents"));
            topics.addAll(kafka.mapping().topics());
            Terminal.note("Encoding " + String.join(", ", topics) + " at " + kafka.servers() + ". Stop with Ctrl-C.");
            CompletableFuture<RuntimeException> failure = encoder.failure().toCompletableFuture();
            if (port == null) {
                CompletableFuture.anyOf(shutdown.requested(), failure).join();
            } else {
                Service.watch(encoder, host, port, address -> Terminal.note("Listening on " + address + "."));
            }
            if (failure.isDone()) {
                throw failure.join();
            }
        }
    }
}

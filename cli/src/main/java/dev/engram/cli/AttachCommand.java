package dev.engram.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.engram.index.EngramException;
import dev.engram.index.sharing.Rendezvous.Endpoint;
import dev.engram.ingest.Engram;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "attach",
        description =
                "For a client library: hold or share a store until standard input ends. For each line there, print the url and key of the store's service, as JSON.",
        footer = Main.EXAMPLE + "attach --store ~/engram-data")
final class AttachCommand implements Runnable {
    @Option(names = "--store", paramLabel = "DIR", description = StoreOptions.HELP)
    Path folder = Path.of(StoreOptions.DEFAULT);

    @Override
    public void run() {
        try (SharedStore store = new SharedStore(folder, this::open)) {
            BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
            while (requests.readLine() != null) {
                Endpoint endpoint = store.endpoint();
                Terminal.printJson(JsonNodeFactory.instance
                        .objectNode()
                        .put("url", endpoint.address().toString())
                        .put("key", endpoint.key()));
            }
        } catch (IOException e) {
            throw new EngramException("Cannot read standard input: " + e.getMessage(), e);
        }
    }

    private Engram open() {
        Engram engram = Engram.openOrCreate(folder, null);
        engram.operations().startUpgrade(Terminal::note);
        return engram;
    }
}

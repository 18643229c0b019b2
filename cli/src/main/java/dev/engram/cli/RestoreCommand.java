package dev.engram.cli;

import dev.engram.ingest.Operations;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "restore",
        description = "Make a store from a backup, in a folder that is new or empty.",
        footer = Main.EXAMPLE + "restore backups/monday --store restored")
final class RestoreCommand implements Runnable {
    @Option(names = "--store", paramLabel = "DIR", description = StoreOptions.HELP)
    Path store = Path.of(StoreOptions.DEFAULT);

    @Parameters(paramLabel = "DIR", description = "What backup wrote.")
    Path backup = Path.of("");

    @Override
    public void run() {
        new Progress().during("Restoring", () -> Operations.restore(backup, store));
        Terminal.print("Restored to " + store + ".");
    }
}

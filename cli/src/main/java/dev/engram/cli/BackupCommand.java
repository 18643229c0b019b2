package dev.engram.cli;

import dev.engram.ingest.Operations;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "backup",
        description = "Copy the store at one position, with its models. The service may be running.",
        footer = Main.EXAMPLE + "backup backups/monday")
final class BackupCommand implements Runnable {
    @Mixin
    StoreOptions store = new StoreOptions();

    @Parameters(paramLabel = "DIR", description = "A folder that is new or empty.")
    Path folder = Path.of("");

    @Override
    public void run() {
        new Progress()
                .during(
                        "Backing up",
                        () -> store.run(
                                engram -> engram.operations().backup(folder),
                                remote -> remote.call("GET", "/v1/backup", new byte[0], zip -> {
                                    Operations.unpack(zip, folder);
                                    return true;
                                })));
        Terminal.print("Backed up to " + folder + ".");
    }
}

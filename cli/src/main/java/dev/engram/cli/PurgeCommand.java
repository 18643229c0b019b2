package dev.engram.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "purge",
        description = "Remove deleted documents, ids included, from the store's files, and from Engram's own topics.",
        footer = Main.EXAMPLE + "purge --url http://127.0.0.1:8080")
final class PurgeCommand implements Runnable {
    @Mixin
    StoreOptions store = new StoreOptions();

    @Override
    public void run() {
        new Progress()
                .during(
                        "Purging",
                        () -> store.run(
                                engram -> engram.operations().purge(), remote -> remote.call("POST", "/v1/purge")));
        Terminal.print("Purged this store. Backups and other nodes' stores keep their own copies.");
    }
}

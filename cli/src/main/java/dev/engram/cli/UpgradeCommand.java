package dev.engram.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.engram.index.EngramException;
import java.util.concurrent.locks.LockSupport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "upgrade",
        description = "Check a store of an earlier release, and read its documents again with today's models."
                + " Run it again to go on after an interruption.",
        footer = Main.EXAMPLE + "upgrade --store engram-data")
final class UpgradeCommand implements Runnable {
    private static final String ROUTE = "/v1/upgrade";

    @Mixin
    StoreOptions store = new StoreOptions();

    private final Progress progress = new Progress();

    @Override
    public void run() {
        store.run(engram -> engram.operations().upgrade(progress::show), this::follow);
        Terminal.print("Every space is up to date.");
    }

    private void follow(Remote service) {
        JsonNode report = service.call("POST", ROUTE);
        for (; report.path("running").asBoolean(); report = service.call("GET", ROUTE)) {
            progress.show(report.path("progress").asText("Starting"));
            LockSupport.parkNanos(RemoteSpace.POLL.toNanos());
        }
        if (!report.path("outdated").isEmpty()) {
            throw new EngramException(
                    report.path("error").asText("The service stopped the upgrade. Run this again to go on."));
        }
    }
}

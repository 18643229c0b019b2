package dev.engram.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.engram.ingest.ReplayReport;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "replay",
        description =
                "Read a stream's dead letters again, once their cause is mended. The node must have been started with their --topic.",
        footer = Main.EXAMPLE + "replay --url http://127.0.0.1:8080")
final class ReplayCommand implements Callable<Integer> {
    @Mixin
    StoreOptions store = new StoreOptions();

    @Override
    public Integer call() {
        ReplayReport report = new Progress()
                .of(
                        "Replaying",
                        () -> store.use(
                                engram -> engram.operations().replay(),
                                remote -> report(remote.call("POST", "/v1/replay"))));
        report.causes().forEach(cause -> Terminal.note("Still unreadable: " + cause));
        Terminal.print(String.format(
                Locale.ROOT,
                "Replayed %s. Replayed before, replaced or deleted: %,d. Still unreadable: %,d.",
                Terminal.count(report.replayed(), "letter"),
                report.overtaken(),
                report.failed()));
        return report.failed() == 0 ? 0 : 1;
    }

    private static ReplayReport report(JsonNode json) {
        return new ReplayReport(
                json.path("replayed").asLong(),
                json.path("overtaken").asLong(),
                json.path("failed").asLong(),
                json.path("causes").valueStream().map(JsonNode::asText).toList());
    }
}

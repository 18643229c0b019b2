package dev.engram.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.engram.machine.ModelLineage;
import dev.engram.query.client.SpaceClient;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "stats", description = "Count what a space holds.", footer = Main.EXAMPLE + "stats --space team --json")
final class StatsCommand implements Runnable {
    @Mixin
    SpaceOptions space = new SpaceOptions();

    @Option(names = "--json", description = "Print one JSON object.")
    boolean json;

    @Override
    public void run() {
        JsonNode stats = space.use(SpaceClient::stats);
        if (json) {
            Terminal.printJson(stats);
            return;
        }
        Terminal.print(Terminal.count(stats.path("documents").asLong(), "document"));
        Terminal.print(Terminal.count(stats.path("sentences").asLong(), "sentence"));
        Terminal.print(Terminal.count(stats.path("sentences_without_facts").asLong(), "sentence") + " without facts");
        Terminal.print(Terminal.count(stats.path("facts").asLong(), "fact"));
        String model = stats.path("model").asText();
        Terminal.print("Model: " + model
                + ModelLineage.shippedName(model).map(name -> " (" + name + ")").orElse(""));
    }
}

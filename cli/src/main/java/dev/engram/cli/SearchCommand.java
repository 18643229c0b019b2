package dev.engram.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.engram.query.client.ReplyText;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "search",
        description = "Find the sentences that match some words best.",
        footer = Main.EXAMPLE + "search lantern cellar")
final class SearchCommand implements Runnable {
    @Mixin
    SpaceOptions space = new SpaceOptions();

    @Option(names = "--as-of", paramLabel = "TIME", description = ReplyOptions.AS_OF_HELP)
    @Nullable
    Instant asOf;

    @Option(
            names = "--limit",
            paramLabel = "N",
            converter = Count.class,
            description = "The most sentences. Default: 10")
    int limit = 10;

    @Option(names = "--json", description = "Print a JSON object a line.")
    boolean json;

    @Parameters(arity = "1..*", paramLabel = "WORDS", description = "Plain words; there is no query syntax.")
    List<String> words = List.of();

    @Override
    public void run() {
        List<JsonNode> found = space.use(client -> client.search(String.join(" ", words), limit, asOf));
        for (JsonNode passage : found) {
            if (json) {
                Terminal.printJson(passage);
            } else {
                Terminal.print(ReplyText.cited(passage));
            }
        }
        if (found.isEmpty()) {
            Terminal.note("No sentence has any of these words.");
        }
    }
}

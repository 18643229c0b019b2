package dev.engram.cli;

import dev.engram.index.Order;
import dev.engram.index.Passage;
import dev.engram.machine.SearchOptions;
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
        description = "Find the passages that match some words best, by the words and by their meaning.",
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
            description = "The most passages. Default: ${DEFAULT-VALUE}")
    int limit = SearchOptions.DEFAULT.limit();

    @Option(names = "--rerank", description = "Have a cross-encoder read the best passages again: better, and slower.")
    boolean rerank;

    @Mixin
    FilterOptions filters = new FilterOptions();

    @Option(names = "--json", description = "Print a JSON object a line.")
    boolean json;

    @Parameters(arity = "1..*", paramLabel = "WORDS", description = "Plain words; there is no query syntax.")
    List<String> words = List.of();

    @Override
    public void run() {
        SearchOptions options =
                new SearchOptions(asOf == null ? Order.END : Order.asOf(asOf), limit, rerank, filters.filter());
        List<Passage> found = space.use(client -> client.search(String.join(" ", words), options));
        for (Passage passage : found) {
            if (json) {
                Terminal.printJson(passage);
            } else {
                Terminal.print(ReplyText.hit(passage));
            }
        }
        if (found.isEmpty()) {
            Terminal.note("No passage bears on these words.");
        }
    }
}

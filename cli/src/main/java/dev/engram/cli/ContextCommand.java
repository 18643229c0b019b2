package dev.engram.cli;

import dev.engram.index.Order;
import dev.engram.machine.Context;
import dev.engram.machine.ContextOptions;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "context",
        description = "Print the passages that bear on a question, in order of time, as one block for a prompt.",
        footer = Main.EXAMPLE + "context --budget 500 \"Where does Tom live?\"")
final class ContextCommand implements Runnable {
    @Mixin
    SpaceOptions space = new SpaceOptions();

    @Option(names = "--as-of", paramLabel = "TIME", description = ReplyOptions.AS_OF_HELP)
    @Nullable
    Instant asOf;

    @Option(
            names = "--budget",
            paramLabel = "TOKENS",
            converter = Count.class,
            description = "The most tokens. Default: ${DEFAULT-VALUE}")
    int budget = ContextOptions.DEFAULT.budget();

    @Mixin
    FilterOptions filters = new FilterOptions();

    @Option(names = "--json", description = "Print the block and its passages as one JSON object.")
    boolean json;

    @Parameters(arity = "1..*", paramLabel = "QUESTION", description = "In quotes, or as separate words.")
    List<String> words = List.of();

    @Override
    public void run() {
        if (budget > ContextOptions.MAX_BUDGET) {
            throw new WrongUsageException("--budget may be " + ContextOptions.MAX_BUDGET + " at most.");
        }
        ContextOptions options =
                new ContextOptions(asOf == null ? Order.END : Order.asOf(asOf), budget, filters.filter());
        Context context = space.use(client -> client.context(String.join(" ", words), options));
        if (json) {
            Terminal.printJson(context);
            return;
        }
        context.text().lines().forEach(Terminal::print);
        if (context.truncated()) {
            Terminal.note("More was found than fits --budget " + budget + ".");
        } else if (context.passages().isEmpty()) {
            Terminal.note("No passage bears on this question.");
        }
    }
}

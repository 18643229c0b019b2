package dev.engram.cli;

import dev.engram.index.Filter;
import dev.engram.index.InvalidInputException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which documents a command looks at. */
final class FilterOptions {
    @Option(names = "--speaker", paramLabel = "NAME", description = "Only what this speaker said.")
    @Nullable
    String speaker;

    @Option(names = "--thread", paramLabel = "ID", description = "Only the documents of this thread.")
    @Nullable
    String thread;

    @Option(names = "--prefix", paramLabel = "P", description = "Only the documents whose ids start with this.")
    @Nullable
    String prefix;

    @Option(names = "--since", paramLabel = "TIME", description = "Only what is from this time or later.")
    @Nullable
    Instant since;

    @Option(
            names = "--where",
            paramLabel = "KEY=VALUE",
            description = "Only the documents whose metadata has this. May be repeated.")
    List<String> where = List.of();

    Filter filter() {
        try {
            return new Filter(speaker, thread, Objects.requireNonNullElse(prefix, ""), since, where);
        } catch (InvalidInputException e) {
            throw new WrongUsageException(String.valueOf(e.getMessage()));
        }
    }
}

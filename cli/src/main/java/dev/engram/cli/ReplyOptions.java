package dev.engram.cli;

import dev.engram.machine.AskOptions;
import dev.engram.machine.Reply;
import dev.engram.query.client.ReplyText;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What {@code ask} and {@code run} share. */
final class ReplyOptions {
    static final String AS_OF_HELP =
            "Use only what was known by then: RFC 3339, a date, a month, a year, or epoch seconds or milliseconds.";

    @Option(names = "--as-of", paramLabel = "TIME", description = AS_OF_HELP)
    @Nullable
    Instant asOf;

    @Option(
            names = "--limit",
            paramLabel = "N",
            converter = Count.class,
            description = "The most answers. Default: ${DEFAULT-VALUE}")
    int limit = AskOptions.DEFAULT.limit();

    @Option(names = "--json", description = "Print the answer object.")
    boolean json;

    @Mixin
    FilterOptions filters = new FilterOptions();

    AskOptions askOptions() {
        AskOptions options = AskOptions.DEFAULT.withLimit(limit).withFilter(filters.filter());
        return asOf == null ? options : options.withAsOf(asOf);
    }

    void print(Reply reply) {
        if (json) {
            Terminal.printJson(reply);
        } else {
            ReplyText.lines(reply).forEach(Terminal::print);
        }
    }
}

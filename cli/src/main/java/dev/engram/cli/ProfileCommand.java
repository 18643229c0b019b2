package dev.engram.cli;

import dev.engram.index.Order;
import dev.engram.machine.Profile;
import dev.engram.machine.ProfileOptions;
import dev.engram.query.client.ReplyText;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "profile",
        description = "Show what holds of a name, and on request what that replaced.",
        footer = Main.EXAMPLE + "profile --history Nadia")
final class ProfileCommand implements Runnable {
    @Mixin
    SpaceOptions space = new SpaceOptions();

    @Mixin
    FilterOptions filters = new FilterOptions();

    @Option(names = "--history", description = "Also show the facts that were replaced or ended, and when.")
    boolean history;

    @Option(names = "--as-of", paramLabel = "TIME", description = ReplyOptions.AS_OF_HELP)
    @Nullable
    Instant asOf;

    @Option(
            names = "--limit",
            paramLabel = "N",
            converter = Count.class,
            description = "The most facts to show. Default: ${DEFAULT-VALUE}")
    int limit = ProfileOptions.DEFAULT.limit();

    @Option(names = "--json", description = "Print a JSON object.")
    boolean json;

    @Parameters(arity = "1..*", paramLabel = "NAME", description = "Case does not matter.")
    List<String> name = List.of();

    @Override
    public void run() {
        ProfileOptions options =
                new ProfileOptions(asOf == null ? Order.END : Order.asOf(asOf), limit, history, filters.filter());
        Profile profile = space.use(client -> client.profile(String.join(" ", name), options));
        if (json) {
            Terminal.printJson(profile);
        } else if (profile.facts().isEmpty()) {
            Terminal.note("There are none.");
        } else {
            ReplyText.lines(profile).forEach(Terminal::print);
        }
    }
}

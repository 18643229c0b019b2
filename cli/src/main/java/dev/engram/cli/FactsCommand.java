package dev.engram.cli;

import dev.engram.index.Filter;
import dev.engram.query.client.ReplyText;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "facts",
        description = "List facts, newest first, each with the sentence that it came from.",
        footer = Main.EXAMPLE + "facts Nadia")
final class FactsCommand implements Runnable {
    @Mixin
    SpaceOptions space = new SpaceOptions();

    @Mixin
    ListOptions list = new ListOptions();

    @Mixin
    FilterOptions filters = new FilterOptions();

    @Parameters(paramLabel = "NAME", description = "Only the facts that have this subject or object.")
    List<String> name = List.of();

    @Override
    public void run() {
        String about = name.isEmpty() ? null : String.join(" ", name);
        Filter filter = filters.filter();
        space.use(client -> list.print((cursor, size) -> client.facts(about, filter, cursor, size), ReplyText::fact));
    }
}

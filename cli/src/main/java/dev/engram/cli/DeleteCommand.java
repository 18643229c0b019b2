package dev.engram.cli;

import dev.engram.index.Filter;
import dev.engram.query.client.SpaceClient;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "delete",
        description = "Delete documents, with their facts: by id, by filters or by age.",
        footer = Main.EXAMPLE + "delete --prefix notes/drafts/")
final class DeleteCommand implements Runnable {
    @Mixin
    SpaceOptions space = new SpaceOptions();

    @Mixin
    FilterOptions filters = new FilterOptions();

    @Option(names = "--before", paramLabel = "TIME", description = "Every document from before this time.")
    @Nullable
    Instant before;

    @Parameters(paramLabel = "ID", description = "The documents to delete.")
    List<String> ids = List.of();

    @Override
    public void run() {
        if ("".equals(filters.prefix)) {
            throw new WrongUsageException("An empty --prefix would delete every document.");
        }
        if (ids.isEmpty() == (filters.filter().equals(Filter.NONE) && before == null)) {
            throw new WrongUsageException("Give either IDs, or else --before TIME and filters such as --prefix P.");
        }
        long deleted = new Progress().of("Deleting", () -> space.use(this::delete));
        Terminal.print("Deleted " + Terminal.count(deleted, "document") + ".");
    }

    private long delete(SpaceClient client) {
        if (ids.isEmpty()) {
            return client.deleteWhere(filters.filter(), before);
        }
        Set<String> found = Set.copyOf(client.delete(ids));
        ids.stream()
                .filter(id -> !found.contains(id))
                .forEach(id -> Terminal.note("There is no document \"" + id + "\"."));
        return found.size();
    }
}

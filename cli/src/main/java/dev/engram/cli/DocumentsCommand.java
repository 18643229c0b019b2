package dev.engram.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.engram.index.Document;
import dev.engram.index.EngramException;
import dev.engram.index.Filter;
import dev.engram.index.Times;
import dev.engram.ingest.json.DocumentJson;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "documents",
        description = "List documents by id, or show one.",
        footer = Main.EXAMPLE + "documents --prefix notes/")
final class DocumentsCommand implements Runnable {
    @Mixin
    SpaceOptions space = new SpaceOptions();

    @Mixin
    ListOptions list = new ListOptions();

    @Mixin
    FilterOptions filters = new FilterOptions();

    @Parameters(arity = "0..1", paramLabel = "ID", description = "Show this document's contents.")
    @Nullable
    String id;

    @Override
    public void run() {
        String wanted = id;
        Filter filter = filters.filter();
        if (wanted != null && !filter.equals(Filter.NONE)) {
            throw new WrongUsageException("Give either an ID or filters.");
        }
        if (wanted == null) {
            space.use(client ->
                    list.print((cursor, size) -> client.documents(filter, cursor, size), DocumentsCommand::line));
        } else {
            show(space.use(client -> client.document(wanted))
                    .orElseThrow(() -> new EngramException("There is no document \"" + wanted + "\".")));
        }
    }

    private void show(Document document) {
        if (list.json) {
            Terminal.printJson(DocumentJson.write(document));
            return;
        }
        document.text().lines().forEach(Terminal::print);
        document.facts().forEach(fact -> Terminal.print(fact.subject() + "|" + fact.relation() + "|" + fact.object()));
    }

    private static String line(JsonNode document) {
        return document.path("id").asText() + "  "
                + Times.parse(document.path("time").asText()).truncatedTo(ChronoUnit.SECONDS) + "  "
                + Terminal.count(document.path("sentences").asLong(), "sentence") + ", "
                + Terminal.count(document.path("facts").asLong(), "fact")
                + (document.has("title") ? "  " + document.path("title").asText() : "");
    }
}

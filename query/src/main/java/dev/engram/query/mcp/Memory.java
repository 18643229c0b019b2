package dev.engram.query.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import dev.engram.index.Document;
import dev.engram.index.EngramException;
import dev.engram.index.Filter;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Order;
import dev.engram.index.Page;
import dev.engram.index.Passage;
import dev.engram.index.Times;
import dev.engram.ingest.json.DocumentJson;
import dev.engram.ingest.json.JsonFields;
import dev.engram.machine.AskOptions;
import dev.engram.machine.Context;
import dev.engram.machine.ContextOptions;
import dev.engram.machine.Reply;
import dev.engram.machine.SearchOptions;
import dev.engram.query.client.FilterJson;
import dev.engram.query.client.ReplyText;
import dev.engram.query.client.SpaceClient;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The space that an agent's tools work on. Each returns a few lines of text, with its sources in brackets.
 *
 * @param writeRefusal why this caller may not write, or null if it may
 */
public record Memory(SpaceClient space, @Nullable String writeRefusal) {
    private static final int USUAL = 10;
    private static final int MOST = 100;
    private static final int EVIDENCE = 5;
    private static final String NOTHING = "No passage bears on these words.";

    String remember(JsonFields given) {
        checkWrite();
        String id = Objects.requireNonNullElseGet(given.label("id"), DocumentJson::newId);
        Instant time = given.time("time");
        space.write(new Document(
                        id,
                        null,
                        given.required("text"),
                        time == null ? null : Times.micros(time),
                        null,
                        given.text("speaker"),
                        List.of())
                .withThread(given.label("thread")));
        return "Remembered as [" + id + "].";
    }

    String ask(JsonFields given) {
        Instant asOf = given.time("as_of");
        AskOptions options = AskOptions.DEFAULT.withLimit(limit(given)).withTable(given.label("table"));
        Reply reply = space.ask(given.required("question"), asOf == null ? options : options.withAsOf(asOf));
        return lines(ReplyText.lines(reply, EVIDENCE), "");
    }

    String search(JsonFields given) {
        SearchOptions options = new SearchOptions(upTo(given), limit(given), false, FilterJson.read(given));
        List<Passage> found = space.search(given.required("query"), options);
        return lines(found.stream().map(ReplyText::hit).toList(), NOTHING);
    }

    String context(JsonFields given) {
        int budget = given.whole("budget", ContextOptions.MAX_BUDGET).orElse(ContextOptions.DEFAULT.budget());
        Context context = space.context(
                given.required("question"), new ContextOptions(upTo(given), budget, FilterJson.read(given)));
        return !context.text().isEmpty()
                ? context.text()
                : context.truncated() ? "No passage fits the budget." : NOTHING;
    }

    String facts(JsonFields given) {
        Page<JsonNode> page = space.facts(given.required("name"), Filter.NONE, null, limit(given));
        Stream<String> facts = page.items().stream()
                .map(fact -> fact.path("time").asText().substring(0, 10) + " " + ReplyText.fact(fact));
        return lines(
                Stream.concat(facts, Stream.ofNullable(page.next()).map(next -> "There are older facts."))
                        .toList(),
                "No fact has exactly this name. Try search.");
    }

    String forget(JsonFields given) {
        checkWrite();
        String id = given.label("id");
        if (id == null) {
            throw new InvalidInputException("The request needs an \"id\".");
        }
        return space.delete(List.of(id)).isEmpty() ? "There was no [" + id + "]." : "Forgot [" + id + "].";
    }

    private void checkWrite() {
        if (writeRefusal != null) {
            throw new EngramException(writeRefusal);
        }
    }

    private static Order upTo(JsonFields given) {
        Instant asOf = given.time("as_of");
        return asOf == null ? Order.END : Order.asOf(asOf);
    }

    private static int limit(JsonFields given) {
        return given.whole("limit", MOST).orElse(USUAL);
    }

    /** A stored line break must not pass for the start of another result. */
    private static String lines(List<String> lines, String ifNone) {
        return lines.isEmpty()
                ? ifNone
                : lines.stream().map(line -> line.replaceAll("\\R\\s*", " ")).collect(Collectors.joining("\n"));
    }
}

package dev.engram.query.mcp;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.engram.index.Document;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Limits;
import dev.engram.index.Order;
import dev.engram.index.Passage;
import dev.engram.index.Tuple;
import dev.engram.ingest.json.DocumentJson;
import dev.engram.ingest.json.JsonFields;
import dev.engram.ingest.json.UnknownFields;
import dev.engram.machine.AskOptions;
import dev.engram.machine.Context;
import dev.engram.machine.ContextOptions;
import dev.engram.machine.Profile;
import dev.engram.machine.ProfileOptions;
import dev.engram.machine.Reply;
import dev.engram.machine.SearchOptions;
import dev.engram.query.client.FilterJson;
import dev.engram.query.client.ReplyText;
import dev.engram.query.client.SpaceClient;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An agent's tools, on one space.
 *
 * @param user whose space it is, and so who speaks unless another is named
 */
record Memory(SpaceClient space, @Nullable String user) {
    private static final int USUAL = 10;
    private static final int MOST = 100;
    private static final int EVIDENCE = 5;
    private static final String NOTHING = "No passage bears on these words.";

    /** A few lines of text with their sources in brackets, and the same as the tool's output schema has it. */
    record Result(String text, Map<String, Object> fields) {}

    Result remember(JsonFields given) {
        given.required("text");
        ObjectNode json = given.object().deepCopy();
        json.remove("user");
        if (!given.has("speaker")) {
            json.put("speaker", user);
        }
        Document document = DocumentJson.read(json, DocumentJson::newId, UnknownFields.IGNORED);
        String id = given.has("id") ? document.id() : new Repeats(space).idOf(document);
        space.write(List.of(document.withId(id)));
        return new Result("Remembered as [" + id + "].", Map.of("id", id));
    }

    Result ask(JsonFields given) {
        AskOptions options = AskOptions.DEFAULT
                .withLimit(limit(given, USUAL))
                .withTable(given.label("table"))
                .withUpTo(upTo(given))
                .withFilter(FilterJson.read(given));
        Reply reply = space.ask(given.required("question"), options);
        List<Map<String, Object>> answers = reply.answers().stream()
                .map(answer -> Map.<String, Object>of(
                        "text", answer.text(),
                        "confidence", answer.confidence(),
                        "sources",
                                answer.evidence().stream()
                                        .map(evidence -> hit(
                                                evidence.document(),
                                                evidence.sentence(),
                                                evidence.time(),
                                                evidence.speaker()))
                                        .distinct()
                                        .limit(EVIDENCE)
                                        .toList()))
                .toList();
        return new Result(
                lines(ReplyText.attributed(reply), ""), Map.of("answers", answers, "hits", hits(reply.passages())));
    }

    Result search(JsonFields given) {
        List<Passage> found = space.search(
                given.required("query"),
                new SearchOptions(upTo(given), limit(given, USUAL), false, FilterJson.read(given)));
        return new Result(lines(found.stream().map(ReplyText::hit).toList(), NOTHING), Map.of("hits", hits(found)));
    }

    Result context(JsonFields given) {
        int budget = given.whole("budget", ContextOptions.MAX_BUDGET).orElse(ContextOptions.DEFAULT.budget());
        Context context = space.context(
                given.required("question"), new ContextOptions(upTo(given), budget, FilterJson.read(given)));
        String text = !context.text().isEmpty()
                ? context.text()
                : context.truncated() ? "No passage fits the budget." : NOTHING;
        return new Result(text, Map.of("text", context.text(), "truncated", context.truncated()));
    }

    Result facts(JsonFields given) {
        if (given.has("history") && !given.object().get("history").isBoolean()) {
            throw new InvalidInputException("\"history\" must be true or false");
        }
        Profile profile = space.profile(
                given.required("name"),
                new ProfileOptions(
                        upTo(given),
                        limit(given, ProfileOptions.DEFAULT.limit()),
                        given.object().path("history").asBoolean(),
                        FilterJson.read(given)));
        List<Map<String, Object>> facts = new ArrayList<>();
        for (Profile.Entry entry : profile.facts()) {
            Map<String, Object> fact = new LinkedHashMap<>(
                    Map.of("fact", entry.fact(), "holds", entry.holds(), "source", hit(entry.source())));
            Optional.ofNullable(entry.by()).ifPresent(by -> fact.put("by", hit(by)));
            facts.add(fact);
        }
        return new Result(
                lines(ReplyText.lines(profile), "No fact that holds has this name. Try context."),
                Map.of("facts", facts, "other_names", profile.otherNames(), "truncated", profile.truncated()));
    }

    Result retract(JsonFields given) {
        int count = space.retract(
                Tuple.of(given.required("subject"), given.required("relation"), given.required("object")),
                given.label("id"));
        return new Result(
                count == 0
                        ? "No sentence gives this fact now. Give its three parts as facts shows them."
                        : "Retracted.",
                Map.of("retracted", count));
    }

    Result forget(JsonFields given) {
        String id = given.label("id");
        if (id == null) {
            throw new InvalidInputException("The request needs an \"id\".");
        }
        // Only what lists show is an agent's to delete, and so no note of Engram's own.
        boolean found =
                !id.startsWith(Limits.OWN_IDS) && !space.delete(List.of(id)).isEmpty();
        return new Result(found ? "Forgot [" + id + "]." : "There was no [" + id + "].", Map.of("forgotten", found));
    }

    private static List<Map<String, Object>> hits(List<Passage> passages) {
        return passages.stream().map(Memory::hit).toList();
    }

    private static Map<String, Object> hit(Passage passage) {
        return hit(passage.document(), passage.sentence(), passage.time(), passage.speaker());
    }

    private static Map<String, Object> hit(
            String id, String sentence, @Nullable Instant time, @Nullable String speaker) {
        Map<String, Object> hit = new TreeMap<>(Map.of("id", id, "sentence", sentence, "time", String.valueOf(time)));
        Optional.ofNullable(speaker).ifPresent(name -> hit.put("speaker", name));
        return hit;
    }

    private static Order upTo(JsonFields given) {
        Instant asOf = given.time("as_of");
        return asOf == null ? Order.END : Order.asOf(asOf);
    }

    private static int limit(JsonFields given, int usual) {
        return given.whole("limit", MOST).orElse(usual);
    }

    /** A stored line break must not pass for the start of another result. */
    private static String lines(List<String> lines, String ifNone) {
        return lines.isEmpty()
                ? ifNone
                : lines.stream().map(line -> line.replaceAll("\\R\\s*", " ")).collect(Collectors.joining("\n"));
    }
}

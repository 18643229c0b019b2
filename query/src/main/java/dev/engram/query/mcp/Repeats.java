package dev.engram.query.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.engram.index.Document;
import dev.engram.index.Filter;
import dev.engram.index.NoSuchSpaceException;
import dev.engram.ingest.json.DocumentJson;
import dev.engram.machine.ProfileOptions;
import dev.engram.query.client.SpaceClient;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;

/** Tells a retried {@code remember} from the same words said again as news. */
record Repeats(SpaceClient space) {
    private static final Duration RETRY = Duration.ofMinutes(10);
    private static final int MOST = 100;

    /** So many of a text's subjects are looked into. */
    private static final int SUBJECTS = 3;

    /**
     * A retry gets the id of the first try. Words are news if they come after longer, or if what they said has been replaced or retracted
     * meanwhile: Porto, Oslo and Porto again are three documents. Those that bring their own time are never news twice.
     */
    String idOf(Document document) {
        String contents = DocumentJson.write(document.withId("_")).toString();
        String stem = UUID.nameUUIDFromBytes(contents.getBytes(UTF_8))
                .toString()
                .replace("-", "")
                .substring(0, 20);
        if (document.time() != null) {
            return stem;
        }
        Instant recent = Instant.now().minus(RETRY);
        List<JsonNode> same = stored(Filter.NONE.withPrefix(stem).withSince(recent));
        return same.stream()
                .max(Comparator.comparing(
                        earlier -> Instant.parse(earlier.path("time").asText())))
                .filter(this::stillHolds)
                .map(earlier -> earlier.path("id").asText())
                .orElse(stem + "-" + Long.toString(recent.getEpochSecond() / RETRY.toSeconds(), Character.MAX_RADIX)
                        + same.size());
    }

    private List<JsonNode> stored(Filter filter) {
        try {
            return space.documents(filter, null, MOST).items();
        } catch (NoSuchSpaceException first) {
            return List.of();
        }
    }

    private boolean stillHolds(JsonNode document) {
        String id = document.path("id").asText();
        List<JsonNode> facts =
                space.facts(null, Filter.NONE.withPrefix(id), null, MOST).items();
        return facts.size() >= Math.min(MOST, document.path("facts").asInt())
                && facts.stream()
                        .map(fact -> fact.at("/fact/0").asText())
                        .distinct()
                        .limit(SUBJECTS)
                        .flatMap(subject ->
                                space.profile(subject, ProfileOptions.DEFAULT.withHistory(true)).facts().stream())
                        .noneMatch(entry ->
                                !entry.holds() && entry.source().document().equals(id));
    }
}

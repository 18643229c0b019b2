package dev.engram.query;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Page;
import dev.engram.index.internal.facts.Limits;
import dev.engram.index.internal.facts.Times;
import dev.engram.query.access.Right;
import dev.engram.query.client.LocalSpace;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Lists, searches and counts what a space holds. */
@Path(SpaceRoutes.ROOT)
@Produces(MediaType.APPLICATION_JSON)
final class ListRoutes {
    private static final int PAGE = 100;
    private static final int PASSAGES = 10;

    private final Freshness freshness;

    ListRoutes(Freshness freshness) {
        this.freshness = freshness;
    }

    @GET
    @Path("{space}/documents")
    @Needs(Right.READ)
    public JsonNode documents(
            String space,
            @RestQuery @Nullable String prefix,
            @RestQuery @Nullable String cursor,
            @RestQuery @Nullable String limit,
            @RestQuery @Nullable String after) {
        int size = limit(limit, PAGE);
        Page<JsonNode> page = open(space, after).documents(Objects.requireNonNullElse(prefix, ""), cursor, size);
        return list("documents", page.items()).put("next", page.next());
    }

    @GET
    @Path("{space}/facts")
    @Needs(Right.READ)
    public JsonNode facts(
            String space,
            @RestQuery @Nullable String about,
            @RestQuery @Nullable String document,
            @RestQuery @Nullable String cursor,
            @RestQuery @Nullable String limit,
            @RestQuery @Nullable String after) {
        int size = limit(limit, PAGE);
        if (about != null && document != null) {
            throw new InvalidInputException("Give either ?about= or ?document=.");
        }
        Page<JsonNode> page = document == null
                ? open(space, after).facts(about, cursor, size)
                : open(space, after).factsOf(document, cursor, size);
        return list("facts", page.items()).put("next", page.next());
    }

    @GET
    @Path("{space}/search")
    @Needs(Right.READ)
    public JsonNode search(
            String space,
            @RestQuery("q") @Nullable String words,
            @RestQuery("as_of") @Nullable String asOf,
            @RestQuery @Nullable String limit,
            @RestQuery @Nullable String after) {
        if (words == null || words.isBlank()) {
            throw new InvalidInputException("A search needs words, as in ?q=milk");
        }
        int size = limit(limit, PASSAGES);
        Instant upTo = asOf == null ? null : Times.parse(asOf);
        List<JsonNode> found = open(space, after).search(words, size + 1, upTo);
        return list("passages", found.subList(0, Math.min(size, found.size()))).put("truncated", found.size() > size);
    }

    @GET
    @Path("{space}/stats")
    @Needs(Right.READ)
    public JsonNode stats(String space, @RestQuery @Nullable String after) {
        return open(space, after).stats();
    }

    private LocalSpace open(String space, @Nullable String after) {
        return new LocalSpace(freshness.after(after), space);
    }

    /** Parsed here, because JAX-RS answers 404 to a number that it cannot read. */
    private static int limit(@Nullable String text, int otherwise) {
        try {
            return text == null ? otherwise : Limits.checkPage(Integer.parseInt(text));
        } catch (NumberFormatException e) {
            throw new InvalidInputException("\"limit\" must be a whole number from 1 to " + Limits.PAGE);
        }
    }

    private static ObjectNode list(String name, List<JsonNode> items) {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        json.putArray(name).addAll(items);
        return json;
    }
}

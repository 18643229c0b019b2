package dev.engram.query;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.engram.index.Filter;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Limits;
import dev.engram.index.Order;
import dev.engram.index.Page;
import dev.engram.index.Passage;
import dev.engram.index.Times;
import dev.engram.machine.Profile;
import dev.engram.machine.ProfileOptions;
import dev.engram.machine.SearchOptions;
import dev.engram.query.access.Right;
import dev.engram.query.client.LocalSpace;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Lists, searches and counts what a space holds. */
@Path(SpaceRoutes.ROOT)
@Produces(MediaType.APPLICATION_JSON)
final class ListRoutes {
    private static final int PAGE = 100;

    record Found(List<Passage> passages, boolean truncated) {}

    private final Freshness freshness;

    ListRoutes(Freshness freshness) {
        this.freshness = freshness;
    }

    @GET
    @Path("{space}/documents")
    @Needs(Right.READ)
    public JsonNode documents(
            String space,
            UriInfo url,
            @RestQuery @Nullable String cursor,
            @RestQuery @Nullable String limit,
            @RestQuery @Nullable String after) {
        int size = limit(limit, PAGE);
        QueryParameters parameters = new QueryParameters(url);
        if (parameters.flag("text") && size > PAGE) {
            throw new InvalidInputException("With ?text=true, a page has at most " + PAGE + " documents.");
        }
        String part = parameters.one("q");
        Page<JsonNode> page = part == null
                ? open(space, after).documents(parameters.filter(), cursor, size)
                : open(space, after).documentsNamed(part, parameters.filter(), cursor, size);
        if (parameters.flag("text")) {
            open(space, after).addTexts(page.items());
        }
        return list("documents", page.items()).put("next", page.next());
    }

    @GET
    @Path("{space}/facts")
    @Needs(Right.READ)
    public JsonNode facts(
            String space,
            UriInfo url,
            @RestQuery @Nullable String about,
            @RestQuery @Nullable String document,
            @RestQuery @Nullable String cursor,
            @RestQuery @Nullable String limit,
            @RestQuery @Nullable String after) {
        int size = limit(limit, PAGE);
        if (about != null && document != null) {
            throw new InvalidInputException("Give either ?about= or ?document=.");
        }
        Filter filter = new QueryParameters(url).filter();
        Page<JsonNode> page = document == null
                ? open(space, after).facts(about, filter, cursor, size)
                : open(space, after).factsOf(document, filter, cursor, size);
        return list("facts", page.items()).put("next", page.next());
    }

    @GET
    @Path("{space}/profile")
    @Needs(Right.READ)
    public Profile profile(
            String space,
            UriInfo url,
            @RestQuery @Nullable String about,
            @RestQuery("as_of") @Nullable String asOf,
            @RestQuery @Nullable String limit,
            @RestQuery @Nullable String after) {
        if (about == null) {
            throw new InvalidInputException("A profile needs a name, as in ?about=Nadia");
        }
        QueryParameters parameters = new QueryParameters(url);
        parameters.refuseAllButFiltersAnd("about", "history", "as_of", "limit", "after");
        return open(space, after)
                .profile(
                        about,
                        new ProfileOptions(
                                asOf == null ? Order.END : Order.asOf(Times.parse(asOf)),
                                limit(limit, ProfileOptions.DEFAULT.limit()),
                                parameters.flag("history"),
                                parameters.filter()));
    }

    @GET
    @Path("{space}/search")
    @Needs(Right.READ)
    public Found search(
            String space,
            UriInfo url,
            @RestQuery("q") @Nullable String words,
            @RestQuery("as_of") @Nullable String asOf,
            @RestQuery @Nullable String limit,
            @RestQuery @Nullable String after) {
        if (words == null || words.isBlank()) {
            throw new InvalidInputException("A search needs words, as in ?q=milk");
        }
        int size = limit(limit, SearchOptions.DEFAULT.limit());
        QueryParameters parameters = new QueryParameters(url);
        SearchOptions options = new SearchOptions(
                asOf == null ? Order.END : Order.asOf(Times.parse(asOf)),
                size + 1,
                parameters.flag("rerank"),
                parameters.filter());
        List<Passage> found = open(space, after).search(words, options);
        return new Found(found.subList(0, Math.min(size, found.size())), found.size() > size);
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

package dev.engram.query;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Limits;
import dev.engram.index.Tuple;
import dev.engram.ingest.Deletion;
import dev.engram.ingest.Retraction;
import dev.engram.ingest.json.JsonFields;
import dev.engram.query.access.Right;
import dev.engram.query.client.Ages;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Retracts facts, and sets the age at which documents expire. */
@Path(SpaceRoutes.ROOT)
@Produces(MediaType.APPLICATION_JSON)
final class ForgettingRoutes {
    private static final String FACT_FORM = "\"fact\" must be a list of a subject, a relation and an object";

    /** The age is null if the documents never expire. */
    record Expiry(
            @Nullable String age,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String position) {}

    private final Freshness freshness;
    private final Bodies bodies;

    ForgettingRoutes(Freshness freshness, Bodies bodies) {
        this.freshness = freshness;
        this.bodies = bodies;
    }

    @POST
    @Path("{space}/retract")
    @Needs(Right.WRITE)
    public Retraction retract(String space, HttpHeaders headers, InputStream input) {
        JsonFields request = read(headers, input, "fact", "document", "after");
        String after = request.label("after");
        Retraction done = freshness.after(after).forgetting().retract(space, fact(request), request.label("document"));
        return new Retraction(freshness.including(after).apply(done.position()), done.retracted());
    }

    @POST
    @Path("{space}/restore")
    @Needs(Right.WRITE)
    public Deletion restore(String space, HttpHeaders headers, InputStream input) {
        JsonFields request = read(headers, input, "fact", "after");
        String after = request.label("after");
        Deletion done = freshness.after(after).forgetting().restore(space, fact(request));
        return new Deletion(freshness.including(after).apply(done.position()), done.deleted());
    }

    @GET
    @Path("{space}/expiry")
    @Needs(Right.READ)
    public Expiry expiry(String space, @RestQuery @Nullable String after) {
        return new Expiry(
                freshness
                        .after(after)
                        .forgetting()
                        .expiry(space)
                        .map(Ages::write)
                        .orElse(null),
                null);
    }

    @PUT
    @Path("{space}/expiry")
    @Needs(Right.WRITE)
    public Expiry expire(String space, HttpHeaders headers, InputStream input) {
        JsonFields request = read(headers, input, "age", "after");
        if (!request.object().has("age")) {
            throw new InvalidInputException("The request needs an \"age\", such as \"30d\", or null for never.");
        }
        Optional<Duration> age = Optional.ofNullable(request.label("age")).map(Ages::read);
        String after = request.label("after");
        String position =
                freshness.after(after).forgetting().expireAfter(Limits.checkSpaceName(space), age.orElse(null));
        return new Expiry(
                age.map(Ages::write).orElse(null), freshness.including(after).apply(position));
    }

    private JsonFields read(HttpHeaders headers, InputStream input, String... fields) {
        return bodies.use(headers, input, body -> JsonFields.parse(body.text())).only("This request", List.of(fields));
    }

    private static Tuple fact(JsonFields request) {
        List<String> symbols = JsonFields.labels(request.object().path("fact"), FACT_FORM);
        if (symbols.size() != 3 || symbols.stream().anyMatch(String::isBlank)) {
            throw new InvalidInputException(FACT_FORM);
        }
        return Tuple.of(symbols.get(0), symbols.get(1), symbols.get(2));
    }
}

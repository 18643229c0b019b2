package dev.engram.query;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import dev.engram.index.Document;
import dev.engram.index.Filter;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Times;
import dev.engram.ingest.Deletion;
import dev.engram.ingest.Engram;
import dev.engram.ingest.Notation;
import dev.engram.ingest.RecordMapping;
import dev.engram.ingest.json.DocumentJson;
import dev.engram.query.access.Right;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response.Status;
import jakarta.ws.rs.core.UriInfo;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Writes, reads and deletes documents. */
@Path(SpaceRoutes.ROOT)
@Produces(MediaType.APPLICATION_JSON)
final class DocumentRoutes {
    private static final String ONE = "{space}/documents/{id:.+}";

    record Written(
            String position,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> notices) {}

    record WrittenMany(
            String position,
            List<String> ids,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> notices) {}

    private final Engram engram;
    private final Freshness freshness;
    private final Bodies bodies;
    private final Counter written;

    DocumentRoutes(Engram engram, Freshness freshness, Bodies bodies, MeterRegistry metrics) {
        this.bodies = bodies;
        this.engram = engram;
        this.freshness = freshness;
        written = Counter.builder("engram.documents.written")
                .description("Documents written through HTTP")
                .register(metrics);
    }

    @POST
    @Path("{space}/documents")
    @Needs(Right.WRITE)
    public WrittenMany post(
            String space,
            @RestQuery @Nullable String dates,
            @RestQuery @Nullable String decimal,
            @RestQuery @Nullable String after,
            HttpHeaders headers,
            InputStream input) {
        UnaryOperator<String> including = freshness.including(after);
        return bodies.use(
                headers, input, body -> write(space, body.documents(Notation.parse(dates, decimal)), body, including));
    }

    /** A file takes the place of the one with its name, whole: the lines that it no longer has are deleted. */
    @POST
    @Path("{space}/files")
    @Needs(Right.WRITE)
    public WrittenMany postFile(String space, UriInfo url, HttpHeaders headers, InputStream input) {
        QueryParameters parameters = new QueryParameters(url);
        String name = parameters.one("name");
        if (name == null) {
            throw new InvalidInputException("A file needs its name, as in ?name=handbook.pdf");
        }
        Notation notation = Notation.parse(parameters.one("dates"), parameters.one("decimal"));
        Set<String> old = new HashSet<>(engram.operations().idsOfFile(space, name));

        return bodies.usePacked(headers, input, body -> {
            List<Document> documents = engram.operations()
                    .readFile(
                            space,
                            name,
                            body.stream(),
                            Bodies.LIMIT,
                            notation,
                            parameters.metadata(),
                            body.notices()::add);
            if (parameters.flag("new") && (!old.isEmpty() || hasAny(space, documents))) {
                throw new Problem(
                        Status.CONFLICT.getStatusCode(),
                        name + ": the space has a file of this name, or documents with its ids.",
                        "file_exists");
            }
            documents.forEach(document -> old.remove(document.id()));
            return write(
                    space,
                    documents,
                    body,
                    position -> old.isEmpty()
                            ? position
                            : engram.covering(List.of(position, engram.delete(space, List.copyOf(old)))));
        });
    }

    @POST
    @Path("{space}/records")
    @Needs(Right.WRITE)
    public Written postRecords(String space, UriInfo url, HttpHeaders headers, InputStream input) {
        RecordMapping mapping = new QueryParameters(url).records();
        return bodies.use(
                headers, input, body -> new Written(engram.writeRecords(space, body.text(), mapping), List.of()));
    }

    @PUT
    @Path(ONE)
    @Needs(Right.WRITE)
    public Written put(
            String space,
            String id,
            @RestQuery @Nullable String dates,
            @RestQuery @Nullable String decimal,
            HttpHeaders headers,
            InputStream input) {
        return bodies.use(
                headers,
                input,
                body -> new Written(
                        write(
                                        space,
                                        List.of(body.document(id, Notation.parse(dates, decimal))),
                                        body,
                                        UnaryOperator.identity())
                                .position(),
                        body.notices()));
    }

    @GET
    @Path(ONE)
    @Needs(Right.READ)
    public JsonNode get(String space, String id, UriInfo url, @RestQuery @Nullable String after) {
        List<Document> found =
                new ArrayList<>(freshness.after(after).read(space, snapshot -> snapshot.document(id)).stream()
                        .toList());
        if (!found.isEmpty() && new QueryParameters(url).flag("layout")) {
            engram.operations().readPieces(space, id, Integer.MAX_VALUE, document -> found.set(0, document));
        }
        return found.stream()
                .findFirst()
                .map(DocumentJson::write)
                .orElseThrow(() -> new Problem(
                        Status.NOT_FOUND.getStatusCode(),
                        "The space \"" + space + "\" has no document \"" + id + "\".",
                        "no_such_document"));
    }

    @DELETE
    @Path(ONE)
    @Needs(Right.WRITE)
    public Written delete(String space, String id, @RestQuery @Nullable String after) {
        UnaryOperator<String> including = freshness.including(after);
        return new Written(including.apply(engram.delete(space, List.of(id))), List.of());
    }

    @DELETE
    @Path("{space}/documents")
    @Needs(Right.WRITE)
    public Deletion deleteMany(String space, UriInfo url, @RestQuery @Nullable String before) {
        QueryParameters parameters = new QueryParameters(url);
        parameters.refuseAllButFiltersAnd("before", "after");
        UnaryOperator<String> including = freshness.including(parameters.one("after"));
        if (url.getQueryParameters().getOrDefault("prefix", List.of()).contains("")) {
            throw new InvalidInputException(
                    "An empty ?prefix= would let any id through. Leave it out, or to delete every document, drop the space.");
        }
        Filter filter = parameters.filter();
        if (filter.equals(Filter.NONE) && before == null) {
            throw new InvalidInputException(
                    "Give ?prefix=, ?before= or another filter. To delete every document, drop the space.");
        }
        // A space that the caller has just made through another node may not be here yet.
        Engram caughtUp = parameters.one("after") == null ? engram : freshness.after(parameters.one("after"));
        Deletion deletion = caughtUp.deleteWhere(space, filter, before == null ? null : Times.parse(before));
        return new Deletion(including.apply(deletion.position()), deletion.deleted());
    }

    private boolean hasAny(String space, List<Document> documents) {
        return engram.space(space).isPresent()
                && engram.read(
                        space,
                        view -> documents.stream()
                                .anyMatch(
                                        document -> view.summary(document.id()).isPresent()));
    }

    private WrittenMany write(String space, List<Document> documents, Body body, UnaryOperator<String> then) {
        String position = then.apply(engram.write(space, documents));
        written.increment(documents.size());
        return new WrittenMany(position, documents.stream().map(Document::id).toList(), body.notices());
    }
}

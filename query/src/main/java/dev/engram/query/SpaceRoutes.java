package dev.engram.query;

import dev.engram.index.NoSuchSpaceException;
import dev.engram.index.Space;
import dev.engram.index.SpacePatterns;
import dev.engram.ingest.Engram;
import dev.engram.query.access.Right;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.util.List;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Lists, makes, drops and exports spaces. Their route classes have one root, because JAX-RS picks the class by its root alone. */
@Path(SpaceRoutes.ROOT)
@Produces(MediaType.APPLICATION_JSON)
final class SpaceRoutes {
    static final String ROOT = "/v1/spaces";

    private static final String POSITION = "Engram-Position";

    record Spaces(List<Space> spaces) {}

    private final Engram engram;
    private final Freshness freshness;
    private final TeachRoutes teaching;

    SpaceRoutes(Engram engram, Freshness freshness, TeachRoutes teaching) {
        this.teaching = teaching;
        this.engram = engram;
        this.freshness = freshness;
    }

    @Needs(value = Right.READ, checksItself = true)
    @GET
    public Spaces list(@RestQuery @Nullable String after, RoutingContext context) {
        SpacePatterns visible = Gate.caller(context).spaces();
        return new Spaces(freshness.after(after).spaces().stream()
                .filter(space -> visible.covers(space.name()))
                .toList());
    }

    @GET
    @Path("{space}")
    @Needs(Right.READ)
    public Space get(String space, @RestQuery @Nullable String after) {
        return freshness.after(after).space(space).orElseThrow(() -> new NoSuchSpaceException(space));
    }

    @PUT
    @Path("{space}")
    @Needs(Right.WRITE)
    public Response create(String space) {
        return Response.status(engram.createSpace(space) ? Response.Status.CREATED : Response.Status.NO_CONTENT)
                .header(POSITION, engram.position())
                .build();
    }

    @DELETE
    @Path("{space}")
    @Needs(Right.ADMIN)
    public Response drop(String space) {
        teaching.forget(space);
        if (!engram.dropSpace(space)) {
            throw new NoSuchSpaceException(space);
        }
        return Response.noContent().header(POSITION, engram.position()).build();
    }

    @GET
    @Path("{space}/export")
    @Produces("application/x-ndjson")
    @Needs(Right.READ)
    public StreamingOutput export(String space, @RestQuery @Nullable String after) {
        // Once the body has begun, the status can no longer say that there is no such space.
        get(space, after);
        return output -> engram.operations().export(space, output, notice -> {});
    }
}

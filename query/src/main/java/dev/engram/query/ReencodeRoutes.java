package dev.engram.query;

import dev.engram.index.EngramException;
import dev.engram.index.InvalidInputException;
import dev.engram.machine.Model;
import dev.engram.query.access.Right;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Moves a space to another model. That can take hours, so a request only starts it. */
@Path(SpaceRoutes.ROOT)
@Produces(MediaType.APPLICATION_JSON)
final class ReencodeRoutes {
    /** Loading a model takes several times its size. */
    private static final int MODEL_BYTES = Math.min(256 << 20, 16 * Bodies.LIMIT);

    private final Moves moves;
    private final Freshness freshness;

    ReencodeRoutes(Moves moves, Freshness freshness) {
        this.moves = moves;
        this.freshness = freshness;
    }

    @POST
    @Path("{space}/reencode")
    @Needs(Right.ADMIN)
    public Response start(String space, @RestQuery("model") @Nullable String shipped, InputStream file)
            throws IOException {
        report(space, null);
        return Response.accepted(moves.start(space, load(shipped, file))).build();
    }

    @GET
    @Path("{space}/reencode")
    @Needs(Right.READ)
    public Moves.Report report(String space, @RestQuery @Nullable String after) {
        freshness.after(after);
        return moves.report(space);
    }

    /** A name is never taken for a path: a caller must not reach this machine's files. */
    private static Model load(@Nullable String shipped, InputStream file) throws IOException {
        if (shipped != null && Model.SHIPPED.contains(shipped)) {
            return Model.load(shipped);
        }
        byte[] bytes = file.readNBytes(MODEL_BYTES + 1);
        if (bytes.length > MODEL_BYTES) {
            throw new Problem(
                    Response.Status.REQUEST_ENTITY_TOO_LARGE,
                    "The model is over the limit of " + (MODEL_BYTES >> 20) + " MiB.");
        }
        if (shipped != null || bytes.length == 0) {
            throw new InvalidInputException(
                    "Send a model file as the body, or give ?model= one of " + Model.SHIPPED + ".");
        }
        try {
            return Model.read(bytes, "in the body");
        } catch (EngramException e) {
            throw new InvalidInputException(String.valueOf(e.getMessage()));
        }
    }
}

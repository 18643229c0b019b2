package dev.engram.query;

import dev.engram.index.Findings;
import dev.engram.ingest.Engram;
import dev.engram.ingest.Operations;
import dev.engram.ingest.ReplayReport;
import dev.engram.query.access.Right;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import org.jboss.logging.Logger;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Operations on a node's whole store. */
@Path(StoreRoutes.ROOT)
final class StoreRoutes {
    static final String ROOT = "/v1";

    private final Engram engram;
    private final Freshness freshness;

    StoreRoutes(Engram engram, Freshness freshness) {
        this.engram = engram;
        this.freshness = freshness;
    }

    @GET
    @Path("backup")
    @Produces("application/zip")
    @Needs(Right.ADMIN)
    public StreamingOutput backup(@RestQuery @Nullable String after) {
        Operations operations = freshness.after(after).operations();
        return operations::backup;
    }

    @POST
    @Path("check")
    @Produces(MediaType.APPLICATION_JSON)
    @Needs(Right.ADMIN)
    public Findings check(@RestQuery boolean repair) {
        return engram.operations().check(repair);
    }

    /** It can take hours, so a request only starts it. */
    @POST
    @Path("upgrade")
    @Produces(MediaType.APPLICATION_JSON)
    @Needs(Right.ADMIN)
    public Response upgrade() {
        freshness.after(null).operations().startUpgrade(Logger.getLogger(StoreRoutes.class)::info);
        return Response.accepted(upgradeStatus()).build();
    }

    @GET
    @Path("upgrade")
    @Produces(MediaType.APPLICATION_JSON)
    @Needs(Right.ADMIN)
    public Operations.UpgradeStatus upgradeStatus() {
        return engram.operations().upgradeStatus();
    }

    @POST
    @Path("purge")
    @Needs(Right.ADMIN)
    public void purge() {
        engram.operations().purge();
    }

    @POST
    @Path("replay")
    @Produces(MediaType.APPLICATION_JSON)
    @Needs(Right.ADMIN)
    public ReplayReport replay() {
        return engram.operations().replay();
    }
}

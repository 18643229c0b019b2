package dev.engram.query;

import dev.engram.ingest.Engram;
import dev.engram.query.access.Right;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.List;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Upgrades the spaces that an earlier release encoded. That can take hours, so a request only starts it. */
@Path(StoreRoutes.ROOT)
@Produces(MediaType.APPLICATION_JSON)
final class UpgradeRoutes {
    private static final Logger LOG = Logger.getLogger(UpgradeRoutes.class);

    /**
     * @param outdated the spaces that are still to move
     * @param progress how far the run in progress has come, for people
     * @param error why this node's last try failed
     */
    record Report(
            List<String> outdated,
            boolean running,
            @Nullable String progress,
            @Nullable String error) {}

    private final Engram engram;
    private final Freshness freshness;
    private volatile boolean running;
    private volatile @Nullable String progress;
    private volatile @Nullable String error;

    UpgradeRoutes(Engram engram, Freshness freshness) {
        this.engram = engram;
        this.freshness = freshness;
    }

    /** With Kafka it waits to be asked, since every process of the stream must be upgraded first. */
    void startWithoutKafka(@Observes StartupEvent start) {
        if (engram.streamStatus().isEmpty() && !engram.operations().outdated().isEmpty()) {
            LOG.info(
                    "This store is of an earlier release, and is upgraded while it serves. GET /v1/upgrade tells how far.");
            begin();
        }
    }

    @POST
    @Path("upgrade")
    @Needs(Right.ADMIN)
    public Response start() {
        freshness.after(null);
        begin();
        return Response.accepted(report()).build();
    }

    @GET
    @Path("upgrade")
    @Needs(Right.ADMIN)
    public Report report() {
        // The run first: one that has ended has left the spaces as they are read below.
        boolean isRunning = running;
        return new Report(engram.operations().outdated(), isRunning, isRunning ? progress : null, error);
    }

    private synchronized void begin() {
        if (!running) {
            running = true;
            error = null;
            new Thread(this::run, "engram-upgrade").start();
        }
    }

    private void run() {
        try {
            engram.operations().upgrade(line -> progress = line);
        } catch (RuntimeException e) {
            LOG.warnf("The upgrade stopped: %s", e.getMessage());
            error = e.getMessage();
        } finally {
            running = false;
        }
    }
}

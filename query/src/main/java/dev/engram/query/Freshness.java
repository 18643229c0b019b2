package dev.engram.query;

import dev.engram.ingest.Engram;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response.Status;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/** The gate before every read: it waits for the caller's position, and turns reads away from a node that is not ready. */
@Singleton
final class Freshness {
    private final Engram engram;
    private final Duration timeout;

    Freshness(Engram engram, @ConfigProperty(name = "engram.after-timeout") Duration timeout) {
        this.engram = engram;
        this.timeout = timeout;
    }

    /** Returns the Engram, once it may be read. */
    Engram after(@Nullable String position) {
        if (position != null) {
            engram.await(engram.covering(positions(position)), timeout);
        }
        if (!engram.isReady()) {
            throw new Problem(Status.SERVICE_UNAVAILABLE, "This node has not caught up with its stream.");
        }
        return engram;
    }

    /** Makes a write's position cover the caller's earlier ones too. Those are checked first, so that a wrong one writes nothing. */
    UnaryOperator<String> including(@Nullable String after) {
        String earlier = after == null ? null : engram.covering(positions(after));
        return position -> earlier == null ? position : engram.covering(List.of(earlier, position));
    }

    private static List<String> positions(String after) {
        return List.of(after.split(",", -1));
    }
}

package dev.engram.query;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.engram.index.SpacePatterns;
import dev.engram.index.SpaceStats;
import dev.engram.ingest.Engram;
import dev.engram.machine.ModelLineage;
import dev.engram.query.access.Right;
import dev.engram.query.client.Listings;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Map;

/** What a node holds, and how it stands with its stream. */
@Path(StoreRoutes.ROOT)
@Produces(MediaType.APPLICATION_JSON)
final class StatusRoutes {
    private static final int MOST_SPACES = 1000;

    private final Engram engram;

    StatusRoutes(Engram engram) {
        this.engram = engram;
    }

    /** A key for some spaces learns nothing of the others, not even how fast they grow. */
    @GET
    @Path("status")
    @Needs(value = Right.READ, checksItself = true)
    public JsonNode status(RoutingContext context) {
        SpacePatterns visible = Gate.caller(context).spaces();
        List<Map.Entry<String, SpaceStats>> spaces = engram.operations().stats().entrySet().stream()
                .filter(space -> visible.covers(space.getKey()))
                .sorted(Map.Entry.comparingByKey())
                .toList();
        ObjectNode status = JsonNodeFactory.instance
                .objectNode()
                .put("ready", engram.isReady())
                .put("right", Gate.caller(context).right().toString())
                .put("body_limit", Bodies.LIMIT)
                .put("truncated", spaces.size() > MOST_SPACES);
        status.putPOJO("key_spaces", visible.patterns());
        ArrayNode list = status.putArray("spaces");
        spaces.stream()
                .limit(MOST_SPACES)
                .forEach(space -> list.add(Listings.of(space.getValue())
                        .put("name", space.getKey())
                        .put(
                                "model_name",
                                ModelLineage.shippedName(space.getValue().model())
                                        .orElse(null))));
        if (visible.coversAll()) {
            status.put("sentences_written", engram.operations().sentencesWritten());
            engram.streamStatus()
                    .ifPresent(stream -> status.putObject("stream")
                            .putPOJO("lags", stream.lags())
                            .putPOJO("paused", stream.paused())
                            .put("dead_letters", stream.deadLetters()));
        }
        return status;
    }
}

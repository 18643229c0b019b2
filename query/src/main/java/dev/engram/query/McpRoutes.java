package dev.engram.query;

import com.fasterxml.jackson.databind.JsonNode;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Limits;
import dev.engram.index.Space;
import dev.engram.ingest.Engram;
import dev.engram.query.access.Grant;
import dev.engram.query.access.Right;
import dev.engram.query.client.LocalSpace;
import dev.engram.query.mcp.Mcp;
import dev.engram.query.mcp.Scope;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** MCP's streamable HTTP transport, in its form without sessions: one message in, and one or none out. */
@Path("/mcp")
@Produces(MediaType.APPLICATION_JSON)
final class McpRoutes {
    private static final String VERSION = "MCP-Protocol-Version";

    private final Mcp forUsers = new Mcp(true);
    private final Mcp forOneSpace = new Mcp(false);
    private final Freshness freshness;
    private final Bodies bodies;

    McpRoutes(Freshness freshness, Bodies bodies) {
        this.freshness = freshness;
        this.bodies = bodies;
    }

    /** Here a call may name any user whose space the key has. */
    @POST
    @Needs(value = Right.READ, checksItself = true)
    public Response inDefault(HttpHeaders headers, InputStream input, RoutingContext context) {
        Grant caller = Gate.caller(context);
        Gate.forbid(caller.refusal(Right.READ, Space.DEFAULT)
                .filter(reason -> !caller.spaces().coversAnyUser()));
        return respond(forUsers, Space.DEFAULT, headers, input, context);
    }

    @POST
    @Path("{space}")
    @Needs(Right.READ)
    public Response in(String space, HttpHeaders headers, InputStream input, RoutingContext context) {
        return respond(forOneSpace, Limits.checkSpaceName(space), headers, input, context);
    }

    private Response respond(Mcp mcp, String home, HttpHeaders headers, InputStream input, RoutingContext context) {
        Engram engram = freshness.after(null);
        Scope scope = new Scope(home, space -> new LocalSpace(engram, space), Gate.caller(context)::refusal);
        return bodies.use(headers, input, body -> {
                    checkVersion(mcp, headers.getHeaderString(VERSION), body.text());
                    return mcp.respond(body.text(), scope);
                })
                .map(JsonNode::toString)
                .map(Response::ok)
                .orElseGet(Response::accepted)
                .build();
    }

    /** The specification asks for 400. It is also what makes a client of a newer version fall back on negotiating. */
    private static void checkVersion(Mcp mcp, @Nullable String version, String message) {
        if (version != null && !mcp.versions().contains(version) && !Mcp.negotiates(message)) {
            throw new InvalidInputException(VERSION + " must be one of " + mcp.versions() + ".");
        }
    }
}

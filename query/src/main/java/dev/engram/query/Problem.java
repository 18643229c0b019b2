package dev.engram.query;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.core.Response;
import org.jspecify.annotations.Nullable;

/** A failed request, as RFC 9457 describes one. Routes throw it for the failures that only HTTP has. */
final class Problem extends RuntimeException {
    static final String MEDIA_TYPE = "application/problem+json";
    static final int MISDIRECTED = 421;
    static final int INSUFFICIENT_STORAGE = 507;

    private static final long serialVersionUID = 1L;

    private final int status;
    private final @Nullable String code;

    Problem(int status, String detail) {
        this(status, detail, null);
    }

    /** The code is for programs that must tell it from others of its status. */
    Problem(int status, String detail, @Nullable String code) {
        super(detail, null, false, false);
        this.code = code;
        this.status = status;
    }

    Problem(Response.Status status, String detail) {
        this(status.getStatusCode(), detail);
    }

    int status() {
        return status;
    }

    String toJson() {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("type", "about:blank")
                .put("title", HttpResponseStatus.valueOf(status).reasonPhrase())
                .put("status", status)
                .put("detail", getMessage());
        return (code == null ? json : json.put("code", code)).toString();
    }

    /** For a refusal that comes before any route. */
    void send(RoutingContext context) {
        if (status == Response.Status.SERVICE_UNAVAILABLE.getStatusCode()) {
            context.response().putHeader("Retry-After", "1");
        }
        context.response()
                .setStatusCode(status)
                .putHeader("Content-Type", MEDIA_TYPE)
                .end(toJson());
    }
}

package dev.engram.query;

import com.fasterxml.jackson.databind.JsonNode;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Limits;
import dev.engram.index.Order;
import dev.engram.ingest.Engram;
import dev.engram.ingest.json.JsonFields;
import dev.engram.machine.AskOptions;
import dev.engram.machine.Context;
import dev.engram.machine.ContextOptions;
import dev.engram.machine.Reply;
import dev.engram.query.access.Right;
import dev.engram.query.client.FilterJson;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.UriInfo;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;

/** Answers questions, runs programs and gathers contexts. */
@Path(SpaceRoutes.ROOT)
@Produces(MediaType.APPLICATION_JSON)
final class AnswerRoutes {
    private static final List<String> CONTEXT_FIELDS =
            List.of("question", "budget", "as_of", "after", "speaker", "thread", "prefix", "since", "where");

    private final Freshness freshness;
    private final Bodies bodies;
    private final Timer answered;
    private final Timer unanswered;

    AnswerRoutes(Freshness freshness, Bodies bodies, MeterRegistry metrics) {
        this.bodies = bodies;
        this.freshness = freshness;
        answered = questionTimer(true, metrics);
        unanswered = questionTimer(false, metrics);
    }

    @POST
    @Path("{space}/ask")
    @Needs(Right.READ)
    public Reply ask(String space, UriInfo url, HttpHeaders headers, InputStream input) {
        new QueryParameters(url).refuseFilters();
        return bodies.use(headers, input, body -> ask(space, JsonFields.parse(body.text())));
    }

    private Reply ask(String space, JsonFields request) {
        String question = request.required("question");
        AskOptions options = options(request);
        Engram engram = freshness.after(request.label("after"));
        Timer.Sample time = Timer.start();
        Reply reply = engram.ask(space, question, options);
        time.stop(reply.answers().isEmpty() ? unanswered : answered);
        return reply;
    }

    @POST
    @Path("{space}/run")
    @Needs(Right.READ)
    public Reply run(String space, UriInfo url, HttpHeaders headers, InputStream input) {
        new QueryParameters(url).refuseFilters();
        return bodies.use(headers, input, body -> run(space, JsonFields.parse(body.text())));
    }

    private Reply run(String space, JsonFields request) {
        String program = request.required("program");
        AskOptions options = options(request);
        return freshness.after(request.label("after")).run(space, program, options);
    }

    @POST
    @Path("{space}/context")
    @Needs(Right.READ)
    public Context context(String space, UriInfo url, HttpHeaders headers, InputStream input) {
        new QueryParameters(url).refuseFilters();
        return bodies.use(headers, input, body -> context(space, JsonFields.parse(body.text())));
    }

    private Context context(String space, JsonFields request) {
        // A misspelt filter would put everyone's text into a prompt.
        request.only("A context", CONTEXT_FIELDS);
        String question = request.required("question");
        Instant asOf = request.time("as_of");
        ContextOptions options = new ContextOptions(
                asOf == null ? Order.END : Order.asOf(asOf),
                request.whole("budget", ContextOptions.MAX_BUDGET).orElse(ContextOptions.DEFAULT.budget()),
                FilterJson.read(request));
        return freshness.after(request.label("after")).context(space, question, options);
    }

    private static AskOptions options(JsonFields request) {
        AskOptions options = AskOptions.DEFAULT
                .withAnswerer(request.text("answerer"))
                .withTable(request.label("table"))
                .withFilter(FilterJson.read(request));
        Instant asOf = request.time("as_of");
        if (asOf != null) {
            options = options.withAsOf(asOf);
        }
        options = options.withLimit(request.whole("limit", Limits.PAGE).orElse(options.limit()));
        if (request.has("min_confidence")) {
            JsonNode confidence = request.object().get("min_confidence");
            if (!confidence.isNumber()) {
                throw new InvalidInputException("\"min_confidence\" must be a number from 0 to 1");
            }
            options = options.withMinConfidence(confidence.doubleValue());
        }
        return options;
    }

    private static Timer questionTimer(boolean answered, MeterRegistry metrics) {
        return Timer.builder("engram.questions")
                .description("Time to answer a question, without any wait for its position")
                .tag("answered", Boolean.toString(answered))
                .publishPercentiles(0.5, 0.99)
                .register(metrics);
    }
}

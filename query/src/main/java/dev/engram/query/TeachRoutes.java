package dev.engram.query;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.engram.ingest.Engram;
import dev.engram.machine.Model;
import dev.engram.query.access.Right;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.Response.Status;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Teaches a model in the background, one at a time, and keeps a space's last in memory until the space is switched to it. */
@Path(SpaceRoutes.ROOT)
@Produces(MediaType.APPLICATION_JSON)
final class TeachRoutes {
    /** So many spaces' models are kept, and so many lines of a teaching's progress. */
    private static final int KEPT = 4;

    private static final int LINES = 40;

    record Report(
            boolean running,
            List<String> progress,
            @Nullable String error,
            @Nullable String model,
            Teacher.@Nullable Tally taught,
            @JsonProperty("held_out") Teacher.@Nullable Tally heldOut) {}

    private record Job(List<String> progress, CompletableFuture<Teacher.Taught> result) {
        Optional<Teacher.Taught> taught() {
            return result.isDone() && !result.isCompletedExceptionally()
                    ? Optional.of(result.join())
                    : Optional.empty();
        }
    }

    private final Map<String, Job> jobs = new LinkedHashMap<>();
    private final Freshness freshness;
    private final Bodies bodies;
    private final Moves moves;
    private final Teacher teacher;

    TeachRoutes(Freshness freshness, Bodies bodies, Moves moves, Teacher teacher) {
        this.freshness = freshness;
        this.bodies = bodies;
        this.moves = moves;
        this.teacher = teacher;
    }

    @POST
    @Path("{space}/teach")
    @Needs(Right.WRITE)
    public Response start(String space, @RestQuery @Nullable String after, HttpHeaders headers, InputStream input) {
        Engram engram = freshness.after(after);
        moves.report(space);
        start(engram, space, bodies.use(headers, input, Body::text));
        return Response.accepted(report(space)).build();
    }

    @GET
    @Path("{space}/teach")
    @Needs(Right.READ)
    public synchronized Report report(String space) {
        Job job = jobs.get(space);
        if (job == null) {
            return new Report(false, List.of(), null, null, null, null);
        }
        boolean running = !job.result().isDone();
        Optional<Teacher.Taught> done = running ? Optional.empty() : job.taught();
        List<String> lines = List.copyOf(job.progress());
        return new Report(
                running,
                lines.subList(Math.max(0, lines.size() - LINES), lines.size()),
                running ? null : Moves.failure(job.result()),
                done.map(Teacher.Taught::model).orElse(null),
                done.map(Teacher.Taught::taught).orElse(null),
                done.map(Teacher.Taught::heldOut).orElse(null));
    }

    @GET
    @Path("{space}/teach/model")
    @Produces(MediaType.APPLICATION_OCTET_STREAM)
    @Needs(Right.READ)
    public byte[] model(String space) {
        return taught(space).file();
    }

    /** A process that lacks the model would stop following the stream, in every space. */
    @POST
    @Path("{space}/teach/switch")
    @Needs(Right.ADMIN)
    public Response switchTo(String space) {
        try (Model model = Model.read(taught(space).file(), "that was taught")) {
            List<String> lacking = freshness.after(null).operations().lacking(model);
            if (!lacking.isEmpty()) {
                throw new Problem(
                        Status.CONFLICT,
                        "Not every process of the stream has this model: " + String.join(", ", lacking)
                                + ". Download it, put it in the --models folder of each, and switch again.");
            }
        }
        return Response.accepted(moves.start(space, Model.read(taught(space).file(), "that was taught")))
                .build();
    }

    /** A model has words of the space that it was taught from. */
    synchronized void forget(String space) {
        jobs.remove(space);
    }

    private synchronized void start(Engram engram, String space, String pairs) {
        if (jobs.values().stream().anyMatch(job -> !job.result().isDone())) {
            throw new Problem(Status.CONFLICT, "This node is teaching a model now. Try again when that has ended.");
        }
        jobs.remove(space);
        if (jobs.size() == KEPT) {
            jobs.remove(jobs.keySet().iterator().next());
        }
        List<String> progress = new CopyOnWriteArrayList<>();
        jobs.put(
                space,
                new Job(
                        progress,
                        CompletableFuture.supplyAsync(
                                () -> teacher.teach(engram, space, pairs, progress::add), task -> {
                                    Thread thread = new Thread(task, "engram-teaching");
                                    thread.setDaemon(true);
                                    thread.start();
                                })));
    }

    private synchronized Teacher.Taught taught(String space) {
        moves.report(space);
        return Optional.ofNullable(jobs.get(space))
                .flatMap(Job::taught)
                .orElseThrow(() -> new Problem(
                        Status.NOT_FOUND, "This node has no model that was taught for this space. Train again."));
    }
}

package dev.engram.query;

import dev.engram.index.NoSuchSpaceException;
import dev.engram.index.Space;
import dev.engram.ingest.Engram;
import dev.engram.ingest.Operations;
import dev.engram.machine.Model;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** This node's moves of spaces to other models. One can take hours, so it runs in the background. */
@Singleton
final class Moves {
    private static final Logger LOG = Logger.getLogger(Moves.class);

    /**
     * A space's model, and its move to another.
     *
     * @param running whether this node is working on it
     * @param error why this node's last try failed
     */
    record Report(
            String model,
            Operations.@Nullable Move move,
            boolean running,
            @Nullable String error) {}

    private record Job(String model, CompletableFuture<Space> result) {}

    private final Map<String, Job> jobs = new ConcurrentHashMap<>();
    private final Engram engram;

    Moves(Engram engram) {
        this.engram = engram;
    }

    /** It takes over the model. */
    Report start(String space, Model model) {
        jobs.compute(space, (name, job) -> {
            if (job == null || job.result().isDone() || !job.model().equals(model.hash())) {
                return new Job(
                        model.hash(),
                        CompletableFuture.supplyAsync(
                                () -> run(name, model), task -> new Thread(task, "engram-reencode").start()));
            }
            model.close();
            return job;
        });
        return report(space);
    }

    /** Throws {@link NoSuchSpaceException} if there is no such space. */
    Report report(String space) {
        // The job first: one that has ended has left the space as it is read below.
        Job job = jobs.get(space);
        boolean running = job != null && !job.result().isDone();
        String error = job == null || running ? null : failure(job.result());
        Space now = engram.space(space).orElseThrow(() -> new NoSuchSpaceException(space));
        return new Report(now.model(), engram.operations().move(space).orElse(null), running, error);
    }

    /** Why a job that has ended failed, if it did. */
    static @Nullable String failure(CompletableFuture<?> job) {
        return job.handle((result, failure) -> failure == null
                        ? null
                        : String.valueOf(
                                Objects.requireNonNull(failure.getCause()).getMessage()))
                .join();
    }

    private Space run(String space, Model model) {
        try (model) {
            return engram.operations().reencode(space, model);
        } catch (RuntimeException e) {
            LOG.warnf("Moving %s to the model %s stopped: %s", space, model.hash(), e.getMessage());
            throw e;
        }
    }
}

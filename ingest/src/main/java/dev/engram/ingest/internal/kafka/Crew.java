package dev.engram.ingest.internal.kafka;

import dev.engram.index.internal.store.Store;
import dev.engram.ingest.StreamStatus;
import dev.engram.ingest.internal.Models;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** A process's workers, and the connection that they share. If one fails, all stop. */
public final class Crew implements AutoCloseable {
    private final List<Worker> workers = new ArrayList<>();
    private final Meters meters = new Meters();
    private final CompletableFuture<Boolean> stop = new CompletableFuture<>();

    /** One future for all callers: copies complete one after another, so that one caller could be ahead of the next. */
    private final CompletableFuture<RuntimeException> failure = new CompletableFuture<>();

    private final Cluster cluster;

    private Crew(Cluster cluster) {
        this.cluster = cluster;
    }

    public static Crew ofEncoder(Cluster cluster, Models models) {
        Crew crew = new Crew(cluster);
        crew.encode(models);
        crew.start("monitor", () -> new MonitorRole(cluster, models, crew.meters, null, crew.stop));
        return crew;
    }

    static Crew ofNode(Cluster cluster, Store store, Models models, NodeProgress progress, boolean encodes) {
        Crew crew = new Crew(cluster);
        crew.start("follower", () -> new FollowerRole(cluster, store, models, progress, crew.meters));
        if (encodes) {
            crew.encode(models);
        }
        crew.start("monitor", () -> new MonitorRole(cluster, models, crew.meters, progress, crew.stop));
        return crew;
    }

    public StreamStatus status() {
        return meters.status();
    }

    public CompletableFuture<RuntimeException> failure() {
        return failure;
    }

    void askToStop() {
        stop.complete(true);
    }

    @Override
    public void close() {
        askToStop();
        workers.forEach(Worker::awaitEnd);
        cluster.close();
    }

    private void encode(Models models) {
        // The same at every fresh start, which thereby aborts the transaction that the last one left open.
        String transactionalId = cluster.settings().prefix() + ".encoder-" + UUID.randomUUID();
        Patience patience = new Patience();
        start(
                "encoder",
                () -> new EncoderRole(
                        cluster,
                        new Transactions(cluster.clients(), transactionalId, patience),
                        models,
                        meters,
                        stop::isDone));
    }

    private void start(String name, Supplier<Worker.Role> roles) {
        Worker worker = new Worker(name, cluster, meters, stop);
        workers.add(worker);
        worker.start(roles, reason -> {
            askToStop();
            failure.complete(reason);
        });
    }
}

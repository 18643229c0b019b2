package dev.engram.cli;

import dev.engram.index.EngramException;
import dev.engram.index.sharing.Rendezvous.Endpoint;
import dev.engram.ingest.Engram;
import dev.engram.query.Service;
import dev.engram.query.access.Access;
import io.quarkus.runtime.Quarkus;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** The service, run beside a command's own work for the same user's other commands: on loopback, with a key of its own. */
final class PrivateService implements AutoCloseable {
    private final CompletableFuture<Void> running;
    private final Endpoint endpoint;

    /** Returns once it has announced itself. */
    PrivateService(Engram engram) {
        if (Service.hasRun()) {
            throw new EngramException("The process that held the store has ended. Try again.");
        }
        // The holder's --model was meant for its own space, which it has made by now.
        engram.operations().bindNewSpacesToDefault();
        // The environment may have settings that are meant for serve.
        System.setProperty("quarkus.http.insecure-requests", "enabled");
        System.setProperty("quarkus.http.ssl-port", "0");
        Access access = Access.byOwnKey();
        CompletableFuture<URI> ready = new CompletableFuture<>();
        running = CompletableFuture.runAsync(
                () -> Service.run(engram, access, "127.0.0.1", 0, ready::complete),
                task -> new Thread(task, "engram-private-service").start());
        try {
            CompletableFuture.anyOf(ready, running).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof EngramException cause ? cause : e;
        }
        if (!ready.isDone()) {
            throw new EngramException("This process is stopping.");
        }
        endpoint = new Endpoint(ready.join(), access.ownKey());
    }

    Endpoint endpoint() {
        return endpoint;
    }

    /** Lets the requests in flight finish. */
    @Override
    public void close() {
        Quarkus.asyncExit();
        running.join();
    }
}

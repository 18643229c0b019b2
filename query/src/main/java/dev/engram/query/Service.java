package dev.engram.query;

import dev.engram.index.EngramException;
import dev.engram.index.sharing.Rendezvous.Endpoint;
import dev.engram.ingest.Engram;
import dev.engram.ingest.KafkaEncoder;
import dev.engram.query.access.Access;
import io.quarkus.arc.Unremovable;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import io.quarkus.runtime.QuarkusBindException;
import io.quarkus.runtime.ShutdownDelayInitiatedEvent;
import io.quarkus.vertx.http.HttpServer;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.security.UnrecoverableKeyException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Starts the service. Quarkus runs once in a JVM, and only in an application that it has packaged. */
public final class Service {
    /** An encoder alone has no Engram. */
    private record Launch(@Nullable Engram engram, Vitals vitals, Access access, String host, Consumer<URI> onReady) {}

    /** Quarkus makes the beans, so what the caller opened reaches them through this field. */
    private static volatile @Nullable Launch launch;

    private Service() {}

    /**
     * Serves until the JVM is told to stop, the Engram fails, or {@link Quarkus#asyncExit} is called. It returns once the requests in
     * flight have finished, and leaves the caller to close the Engram.
     *
     * @param port 0 for any free one
     * @param onReady hears the address, once requests are taken
     * @throws EngramException if it cannot listen there
     */
    public static void run(Engram engram, Access access, String host, int port, Consumer<URI> onReady) {
        start(new Launch(engram, Vitals.of(engram), access, host, onReady), port);
    }

    /** Whether this JVM has used up its one run. */
    public static boolean hasRun() {
        return launch != null;
    }

    /** The same for an encoder alone, which has only health and metrics. */
    public static void watch(KafkaEncoder encoder, String host, int port, Consumer<URI> onReady) {
        start(new Launch(null, Vitals.of(encoder), Access.open(List.of(host)), host, onReady), port);
    }

    private static void start(Launch wanted, int port) {
        launch = wanted;
        String host = wanted.host();
        System.setProperty("quarkus.http.host", host);
        System.setProperty("quarkus.http.port", Integer.toString(port));
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        Quarkus.run(Application.class, (status, thrown) -> failure.set(thrown));
        Throwable thrown = failure.get();
        if (thrown != null) {
            throw new EngramException("Cannot serve on " + host + ":" + port + ": " + reason(thrown), thrown);
        }
    }

    private static String reason(Throwable thrown) {
        if (thrown instanceof QuarkusBindException) {
            return "the port is in use or not allowed, or the address is not this machine's.";
        }
        // Below "keystore password was incorrect", the causes speak only of padding.
        Throwable cause = thrown.getCause();
        return cause == null || cause instanceof UnrecoverableKeyException
                ? String.valueOf(thrown.getMessage())
                : reason(cause);
    }

    @Singleton
    @Unremovable
    static final class Application implements QuarkusApplication {
        private final HttpServer server;

        Application(HttpServer server) {
            this.server = server;
        }

        @Produces
        @Singleton
        static Engram engram() {
            return Objects.requireNonNull(Objects.requireNonNull(launch).engram());
        }

        @Produces
        @Singleton
        static Vitals vitals() {
            return Objects.requireNonNull(launch).vitals();
        }

        @Produces
        @Singleton
        static Access access() {
            return Objects.requireNonNull(launch).access();
        }

        @Override
        public int run(String... arguments) throws URISyntaxException {
            Launch started = Objects.requireNonNull(launch);
            if (started.engram() != null) {
                boolean everywhere = List.of("0.0.0.0", "::").contains(started.host());
                announce(
                        started.engram(),
                        new Endpoint(
                                address(everywhere ? "127.0.0.1" : started.host()),
                                started.access().ownKey()));
            }
            started.onReady().accept(address(started.host()));
            var unused = started.vitals().failure().thenRun(Quarkus::asyncExit);
            Quarkus.waitForExit();
            return 0;
        }

        private static void announce(Engram engram, Endpoint endpoint) {
            try {
                engram.operations().rendezvous().announce(endpoint);
            } catch (IOException e) {
                Logger.getLogger(Service.class).warn("Other commands will not find this service by its store: " + e);
            }
        }

        /** Before the port is given up, since another program could take it. */
        static void withdraw(@Observes ShutdownDelayInitiatedEvent event) {
            Engram engram = launch == null ? null : launch.engram();
            if (engram != null) {
                engram.operations().rendezvous().withdraw();
            }
        }

        private URI address(String host) throws URISyntaxException {
            boolean plain = server.getPort() > 0;
            return new URI(
                    plain ? "http" : "https",
                    null,
                    host,
                    plain ? server.getPort() : server.getSecurePort(),
                    null,
                    null,
                    null);
        }
    }
}

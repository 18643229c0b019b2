package dev.engram.cli;

import static java.util.Objects.requireNonNull;

import dev.engram.index.EngramException;
import dev.engram.index.StoreInUseException;
import dev.engram.index.sharing.Rendezvous;
import dev.engram.index.sharing.Rendezvous.Endpoint;
import dev.engram.index.sharing.Rendezvous.Request;
import dev.engram.ingest.Engram;
import dev.engram.query.Service;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One process's way to a store that others use too. Whoever finds the store free is its holder, and works on it directly.
 * The rest ask it for a {@link PrivateService}, and work through that.
 *
 * <p>When the holder ends, the next to send a request takes the store, and sends it to a service of its own. Between two
 * uses, a holder gives the store up to {@code serve}, and to anyone whom it cannot serve.
 */
final class SharedStore implements AutoCloseable {
    /** Most commands end sooner than a service would start. */
    private static final Duration ALONE = Duration.ofSeconds(2);

    private final ScheduledExecutorService listener = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "engram-sharing");
        thread.setDaemon(true);
        return thread;
    });
    private final Lock inUse = new ReentrantLock();
    private final Rendezvous rendezvous;
    private final Supplier<Engram> opening;
    private @Nullable Remote remote;
    private @Nullable Engram held;
    private @Nullable PrivateService service;
    private long heldSince;

    SharedStore(Path folder, Supplier<Engram> opening) {
        this.rendezvous = new Rendezvous(folder);
        this.opening = opening;
        long poll = StoreWait.POLL.toMillis();
        var unused = listener.scheduleWithFixedDelay(this::respond, poll, poll, TimeUnit.MILLISECONDS);
    }

    /** Opens a store for good, as {@code serve} must. Only a holder that is no such service is asked to leave. */
    static Engram claim(Path folder, Supplier<Engram> opening) {
        StoreWait wait = new StoreWait(new Rendezvous(folder), Request.LEAVE);
        while (true) {
            try {
                return opening.get();
            } catch (StoreInUseException e) {
                if (e.service().isPresent()) {
                    throw e;
                }
                wait.after(e);
            }
        }
    }

    /** Each use gets the same {@link Remote}, which follows the store from holder to holder. */
    <T> T use(Function<Engram, T> directly, Function<Remote, T> throughHolder) {
        inUse.lock();
        try {
            if (reach().isEmpty()) {
                return directly.apply(held());
            }
            if (remote == null) {
                remote = new Remote(this::endpoint);
            }
            return throughHolder.apply(remote);
        } finally {
            inUse.unlock();
        }
    }

    @Override
    public void close() {
        listener.shutdown();
        leave();
    }

    private synchronized Engram held() {
        return requireNonNull(held);
    }

    /** Another holder's endpoint, or empty once this process is the holder. */
    private synchronized Optional<Endpoint> reach() {
        StoreWait wait = new StoreWait(rendezvous, Request.SHARE);
        while (held == null) {
            Optional<Endpoint> found = rendezvous.find();
            if (found.isPresent()) {
                return found;
            }
            try {
                held = opening.get();
                heldSince = System.nanoTime();
            } catch (StoreInUseException e) {
                wait.after(e);
            }
        }
        return Optional.empty();
    }

    /** The holder's, which may be this process. */
    synchronized Endpoint endpoint() {
        return reach().orElseGet(() -> serve().endpoint());
    }

    private synchronized PrivateService serve() {
        if (service == null) {
            service = new PrivateService(held());
        }
        return service;
    }

    private synchronized void respond() {
        if (held == null || System.nanoTime() - heldSince < ALONE.toNanos()) {
            return;
        }
        // Its own, not the folder's: reencode may hold a temporary store.
        Rendezvous own = held.operations().rendezvous();
        // On a full disk a service cannot be announced, and one that only reads would keep other readers' locks in the
        // way.
        boolean wanted = !own.isAnnounced() && own.isAsked(Request.SHARE);
        try {
            if (wanted && !Service.hasRun() && !held.operations().isReadOnly()) {
                own.takeUp(Request.SHARE);
                serve();
            } else if ((wanted || own.isAsked(Request.LEAVE)) && inUse.tryLock()) {
                try {
                    own.takeUp(Request.LEAVE);
                    leave();
                } finally {
                    inUse.unlock();
                }
            }
        } catch (EngramException e) {
            Terminal.note("Cannot share the store: " + e.getMessage());
        }
    }

    private synchronized void leave() {
        try (Engram ignored = held;
                PrivateService stopped = service) {
            held = null;
            service = null;
        }
    }
}

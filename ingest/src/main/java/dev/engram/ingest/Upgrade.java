package dev.engram.ingest;

import dev.engram.index.EngramException;
import dev.engram.index.internal.store.Store;
import dev.engram.ingest.internal.Models;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Moves the spaces that an earlier release encoded to today's models. All that it knows between two runs is in the store. */
final class Upgrade {
    private final Operations operations;
    private final Store store;
    private final Models models;
    private final AtomicBoolean started = new AtomicBoolean();
    private volatile @Nullable String progress;
    private volatile @Nullable String error;

    Upgrade(Operations operations, Store store, Models models) {
        this.operations = operations;
        this.store = store;
        this.models = models;
    }

    synchronized int run(Consumer<String> listener) {
        if (operations.outdated().isEmpty()) {
            return 0;
        }
        listener.accept("Checking the store");
        List<String> damage = operations.check(true).truth();
        if (!damage.isEmpty()) {
            throw new EngramException(
                    "The store is damaged, so it was not upgraded. " + damage.get(0) + " Restore it from a backup.");
        }
        List<String> spaces = operations.outdated();
        ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
        try {
            for (String space : spaces) {
                Future<?> telling = clock.scheduleWithFixedDelay(() -> tell(space, listener), 1, 1, TimeUnit.SECONDS);
                // A move that the earlier release left unfinished is finished, and not given up.
                store.nextGeneration(space)
                        .or(() -> store.space(space))
                        .ifPresent(target -> operations.reencode(space, models.byHash(target.model())));
                telling.cancel(false);
            }
        } finally {
            clock.shutdown();
        }
        return spaces.size();
    }

    void start(Consumer<String> notices) {
        if (operations.outdated().isEmpty() || started.getAndSet(true)) {
            return;
        }
        error = null;
        notices.accept("Upgrading the spaces of an earlier release, in the background. They answer meanwhile.");
        new Thread(() -> runAndTell(notices), "engram-upgrade").start();
    }

    Operations.UpgradeStatus status() {
        // The run first: one that has ended has left the spaces as they are read below.
        boolean running = started.get();
        return new Operations.UpgradeStatus(operations.outdated(), running, running ? progress : null, error);
    }

    private void runAndTell(Consumer<String> notices) {
        try {
            run(line -> progress = line);
            notices.accept("Every space is up to date.");
        } catch (EngramException e) {
            error = e.getMessage();
            notices.accept("The upgrade stopped: " + e.getMessage());
        } finally {
            started.set(false);
        }
    }

    private void tell(String space, Consumer<String> listener) {
        operations
                .move(space)
                .ifPresent(move -> listener.accept(String.format(
                        Locale.ROOT,
                        "Upgrading \"%s\": %,d of %,d documents",
                        space,
                        move.encoded(),
                        move.documents())));
    }
}

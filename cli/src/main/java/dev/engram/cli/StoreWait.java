package dev.engram.cli;

import dev.engram.index.StoreInUseException;
import dev.engram.index.sharing.Rendezvous;
import dev.engram.index.sharing.Rendezvous.Request;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** One wait for a store that is in use. It lasts for as long as the store changes hands, or its holder responds. */
final class StoreWait {
    static final Duration POLL = Duration.ofMillis(100);
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Rendezvous rendezvous;
    private final Request request;
    private long asked = System.nanoTime();

    StoreWait(Rendezvous rendezvous, Request request) {
        this.rendezvous = rendezvous;
        this.request = request;
    }

    /** Asks the holder and waits a moment; or throws the refusal, if it is time to give up. */
    void after(StoreInUseException refusal) {
        if (rendezvous.ask(request)) {
            asked = System.nanoTime();
        } else if (System.nanoTime() - asked > PATIENCE.toNanos()) {
            throw refusal;
        }
        LockSupport.parkNanos(POLL.toNanos());
    }
}

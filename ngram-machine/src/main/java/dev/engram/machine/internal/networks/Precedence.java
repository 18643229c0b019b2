package dev.engram.machine.internal.networks;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Lets short work that somebody waits for have the processors before ingest. That waits no longer than it has worked, so it keeps half of its rate. */
public final class Precedence {
    /** This process's. */
    public static final Precedence SHARED = new Precedence();

    /** In nanoseconds. */
    private static final long MOST_SAVED = 100_000_000;

    private static final long NAP = 500_000;

    private final AtomicInteger urgent = new AtomicInteger();
    private final AtomicLong saved = new AtomicLong();

    Precedence() {}

    public <T> T take(Supplier<T> work) {
        urgent.incrementAndGet();
        try {
            return work.get();
        } finally {
            urgent.decrementAndGet();
        }
    }

    /** For one short step of ingest. */
    @SuppressWarnings("ThreadPriorityCheck")
    <T> T giveWay(Supplier<T> step) {
        // The threads that bring a request in, and its reply out, would each wait for the end of a time slice.
        Thread.yield();
        while (urgent.get() > 0 && saved.get() > 0) {
            long asleep = System.nanoTime();
            LockSupport.parkNanos(NAP);
            saved.addAndGet(asleep - System.nanoTime());
        }
        long start = System.nanoTime();
        T result = step.get();
        saved.accumulateAndGet(System.nanoTime() - start, (before, more) -> Math.min(MOST_SAVED, before + more));
        return result;
    }
}

package dev.engram.index.internal;

import dev.engram.index.EngramException;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import java.util.function.Supplier;

/** Lets calls run together, and closing wait for them: a native handle that is closed under a call would crash the JVM. */
public final class Calls {
    private final ReadWriteLock lock = new ReentrantReadWriteLock();
    private final Function<String, EngramException> refusal;
    private boolean closed;

    /** The function makes what a call throws after closing, from its message. */
    public Calls(Function<String, EngramException> refusal) {
        this.refusal = refusal;
    }

    public <T> T run(Supplier<T> call) {
        lock.readLock().lock();
        try {
            if (closed) {
                throw refusal.apply("The store is closed.");
            }
            return call.get();
        } finally {
            lock.readLock().unlock();
        }
    }

    /** Does nothing the second time. */
    public void close(Runnable closing) {
        lock.writeLock().lock();
        try {
            if (!closed) {
                closed = true;
                closing.run();
            }
        } finally {
            lock.writeLock().unlock();
        }
    }
}

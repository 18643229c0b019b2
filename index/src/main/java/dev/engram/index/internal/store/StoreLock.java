package dev.engram.index.internal.store;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.lucene.store.LockObtainFailedException;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** The operating system's lock on a store: one writer's own, or shared among processes that can only read. */
final class StoreLock implements Closeable {
    /** Closing any channel of a file drops all of this process's locks on it, so no file may be opened twice. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path file;
    private @Nullable FileChannel channel;

    private StoreLock(Path file) {
        this.file = file;
    }

    /** @throws LockObtainFailedException if another holder is in the way */
    static StoreLock obtain(Path file, boolean shared) throws IOException {
        Path real =
                requireNonNull(file.toAbsolutePath().getParent()).toRealPath().resolve(file.getFileName());
        if (!HELD.add(real)) {
            throw new LockObtainFailedException(real + " is locked by this process");
        }
        StoreLock lock = new StoreLock(real);
        try {
            if (!lock.take(shared)) {
                throw new LockObtainFailedException(real + " is locked by another process");
            }
            return lock;
        } catch (IOException | RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    /** Lets other readers in. */
    synchronized void share() throws IOException {
        if (!take(true)) {
            throw new LockObtainFailedException(file + " is locked by another process");
        }
    }

    /** Returns false, and stays shared, if there are other readers. */
    synchronized boolean own() throws IOException {
        boolean owned = false;
        try {
            owned = take(false);
            return owned;
        } finally {
            if (!owned) {
                share();
            }
        }
    }

    @Override
    public synchronized void close() {
        IOUtils.closeWhileHandlingException(channel);
        HELD.remove(file);
    }

    private synchronized boolean take(boolean shared) throws IOException {
        IOUtils.close(channel);
        if (shared && Files.notExists(file)) {
            // No writer has had this copy of the store.
            return true;
        }
        channel = shared
                ? FileChannel.open(file)
                : FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        return channel.tryLock(0, Long.MAX_VALUE, shared) != null;
    }
}

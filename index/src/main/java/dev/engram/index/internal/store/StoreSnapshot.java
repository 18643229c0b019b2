package dev.engram.index.internal.store;

import static java.util.Objects.requireNonNull;

import dev.engram.index.Space;
import dev.engram.index.internal.facts.WholeSpace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** One caller's reference to a {@link Moment}. */
final class StoreSnapshot implements Snapshot {
    private final Moment moment;
    private final AtomicBoolean closed = new AtomicBoolean();

    interface Read<T extends @Nullable Object> {
        T from(Tables tables) throws IOException;
    }

    StoreSnapshot(Moment moment) {
        this.moment = moment;
    }

    @Override
    public long position() {
        return moment.position();
    }

    @Override
    public List<Space> spaces() {
        return read(SpaceRecord::spaces);
    }

    @Override
    public WholeSpace space(String name) {
        return read(tables -> new SpaceReader(this, moment, moment.slice(name)));
    }

    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            moment.release();
        }
    }

    /** Holds a reference of its own while it reads, so that a close by another thread cannot free native memory. */
    <T extends @Nullable Object> T read(Read<T> read) {
        if (closed.get() || !moment.tryRetain()) {
            throw new IllegalStateException("The snapshot is closed.");
        }
        try {
            return read.from(moment.tables());
        } catch (IOException e) {
            throw moment.failure(e);
        } catch (UncheckedIOException e) {
            throw moment.failure(requireNonNull(e.getCause()));
        } finally {
            moment.release();
        }
    }
}

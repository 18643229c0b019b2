package dev.engram.machine.internal.networks;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is made when it is first wanted. Unlike a class's initializer, it passes a failure on, and tries again. */
public final class Lazy<T> {
    private final Supplier<T> making;
    private volatile @Nullable T value;

    public Lazy(Supplier<T> making) {
        this.making = making;
    }

    public T get() {
        T made = value;
        return made == null ? make() : made;
    }

    private synchronized T make() {
        T made = value;
        if (made == null) {
            made = making.get();
            value = made;
        }
        return made;
    }
}

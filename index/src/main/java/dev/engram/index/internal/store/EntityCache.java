package dev.engram.index.internal.store;

import java.io.IOException;
import java.lang.ref.SoftReference;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.lucene.util.IOSupplier;
import org.jspecify.annotations.Nullable;

/** What was last made of each collection, for as long as the heap has room and its records stay the same. Safe for many threads. */
final class EntityCache {
    private static final int MOST = 4096;

    private record Made(Object from, Object value) {}

    private static final class Slot {
        SoftReference<@Nullable Made> made = new SoftReference<>(null);
    }

    private final Map<List<Object>, Slot> slots = new ConcurrentHashMap<>();

    /**
     * Questions that come together wait for one making.
     *
     * @param from equal only if the value would be
     */
    <T> T get(List<Object> key, Object from, Class<T> kind, IOSupplier<T> making) throws IOException {
        if (slots.size() >= MOST) {
            slots.clear();
        }
        Slot slot = slots.computeIfAbsent(key, first -> new Slot());
        synchronized (slot) {
            Made made = slot.made.get();
            if (made == null || !made.from().equals(from)) {
                slot.made.clear();
                made = new Made(from, making.get());
                slot.made = new SoftReference<>(made);
            }
            return kind.cast(made.value());
        }
    }
}

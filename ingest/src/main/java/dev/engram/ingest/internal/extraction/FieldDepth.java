package dev.engram.ingest.internal.extraction;

import java.util.ArrayDeque;
import java.util.Deque;

/** Where a Word file's text stands among fields, which nest. Each has an instruction, which no one sees, and then a result. */
final class FieldDepth {
    /** For each open field, whether its instruction goes on. */
    private final Deque<Boolean> open = new ArrayDeque<>();

    void begin() {
        open.push(true);
    }

    void separate() {
        end();
        open.push(false);
    }

    void end() {
        open.poll();
    }

    boolean isShown() {
        return !open.contains(true);
    }
}

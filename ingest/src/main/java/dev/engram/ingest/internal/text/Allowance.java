package dev.engram.ingest.internal.text;

import dev.engram.index.InvalidInputException;
import java.util.Locale;

/**
 * The memory that reading one file may take. A file's size says little of that, so a reader counts what it is about to
 * build, and the file is refused before the heap is full. All amounts are estimates, in bytes.
 */
public final class Allowance {
    /** A character of text, with its share of the sentences that are found in it. */
    public static final int CHARACTER = 32;

    private final long limit;
    private long spent;

    /** Half of the heap. */
    public Allowance() {
        this(Runtime.getRuntime().maxMemory() / 2);
    }

    public Allowance(long limit) {
        this.limit = limit;
    }

    /** For what is kept. */
    public void spend(long bytes) {
        spent += bytes;
        require(0);
    }

    /** For what was kept, and is no longer. */
    public void refund(long bytes) {
        spent -= bytes;
    }

    /** For what is needed only for a moment. */
    public void require(long bytes) {
        if (bytes > limit - spent) {
            throw new InvalidInputException(String.format(
                    Locale.ROOT,
                    "reading it would take over %,d MiB of memory; cut it up, or give Java more, as with JAVA_OPTS=-Xmx%dg",
                    limit >> 20,
                    Math.max(4, limit >> 28)));
        }
    }
}

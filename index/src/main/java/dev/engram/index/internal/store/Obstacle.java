package dev.engram.index.internal.store;

import dev.engram.index.DiskFullException;
import dev.engram.index.EngramException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Why a sound store cannot be written. Neither Java nor Lucene has a type for these, and RocksDB's words hold the system's. */
enum Obstacle {
    FULL("No space left on device", "quota exceeded", "not enough space on the disk"),
    READ_ONLY(
            "Read-only file system",
            "Permission denied",
            "Operation not permitted",
            "Access is denied",
            "write protected");

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> words;

    Obstacle(String... words) {
        this.words = List.of(words);
    }

    /** The one that a failure, or any of its causes, tells of. */
    static @Nullable Obstacle behind(Throwable failure) {
        for (Throwable reason = failure; reason != null; reason = reason.getCause()) {
            if (reason instanceof AccessDeniedException) {
                return READ_ONLY;
            }
            for (Obstacle obstacle : values()) {
                if (obstacle.words.stream().anyMatch(String.valueOf(reason.getMessage())::contains)) {
                    return obstacle;
                }
            }
        }
        return null;
    }

    EngramException refusal(Path store) {
        return this == FULL
                ? new DiskFullException(store, null)
                : new EngramException("The store at " + store + " is read-only: its disk is, or this user may not write"
                        + " to it. To change it, make it writable, or back it up and restore that elsewhere.");
    }
}

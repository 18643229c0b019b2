package dev.engram.index.internal.store;

import dev.engram.index.DocumentSummary;
import org.jspecify.annotations.Nullable;

/**
 * The last change to an id: a document, or a delete that came from a stream.
 *
 * @param serial differs for each document that this store has held; 0 for a delete
 * @param document null for a delete
 * @param origin null for a local write
 */
public record DocumentVersion(
        String id,
        long serial,
        @Nullable DocumentSummary document,
        @Nullable Origin origin) {
    public boolean isLive() {
        return document != null;
    }
}

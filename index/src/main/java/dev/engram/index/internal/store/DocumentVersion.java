package dev.engram.index.internal.store;

import org.jspecify.annotations.Nullable;

/**
 * The last change to an id: a document, or a delete that came from a stream.
 *
 * @param serial differs for each document that this store has held; 0 for a delete
 * @param time the document's, in microseconds; null for a delete
 * @param origin null for a local write
 */
public record DocumentVersion(
        String id,
        long serial,
        @Nullable Long time,
        @Nullable Origin origin) {
    public boolean isLive() {
        return time != null;
    }
}

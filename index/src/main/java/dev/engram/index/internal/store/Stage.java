package dev.engram.index.internal.store;

import java.util.UUID;

/**
 * A place where the parts of one very large document wait, unseen, for its last part.
 *
 * @param resumable whether the parts outlive the process, as they must when source offsets are stored with them; the
 *     parts of any other stage are removed when the store is next opened
 */
public record Stage(String name, boolean resumable) {
    /** A new stage for a local write. */
    public static Stage temporary() {
        return new Stage(UUID.randomUUID().toString(), false);
    }
}

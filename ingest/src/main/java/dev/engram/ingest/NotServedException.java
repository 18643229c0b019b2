package dev.engram.ingest;

import dev.engram.index.EngramException;
import dev.engram.index.internal.Internal;

/** The node serves only some spaces, and not this one. */
@Internal
public final class NotServedException extends EngramException {
    private static final long serialVersionUID = 1L;

    public NotServedException(String space) {
        super("This node does not serve the space \"" + space + "\". Ask one whose --spaces has it.");
    }
}

package dev.engram.client;

import org.jspecify.annotations.Nullable;

/** Its message is the service's cause. */
public final class EngramException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int status;

    EngramException(String message, int status, @Nullable Throwable cause) {
        super(message, cause);
        this.status = status;
    }

    /** That of HTTP, or 0 if the service did not answer. */
    public int status() {
        return status;
    }
}

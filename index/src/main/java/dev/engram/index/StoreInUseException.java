package dev.engram.index;

import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Another process holds the store. */
public final class StoreInUseException extends EngramException {
    private static final long serialVersionUID = 1L;

    private final @Nullable URI service;

    public StoreInUseException(Path store, @Nullable URI service, Throwable cause) {
        super(
                "The store at " + store + " is in use by "
                        + (service == null
                                ? "another process. Stop that one, or wait for it."
                                : "the service at " + service + ". Commands reach it with --url " + service),
                cause);
        this.service = service;
    }

    /** Where that process takes requests, if it does. */
    public Optional<URI> service() {
        return Optional.ofNullable(service);
    }
}

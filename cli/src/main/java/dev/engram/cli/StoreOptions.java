package dev.engram.cli;

import dev.engram.index.StoreInUseException;
import dev.engram.ingest.Engram;
import java.net.URI;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which store a command works on: a folder, or the one that a running service holds. */
final class StoreOptions {
    static final String DEFAULT = "engram-data";
    static final String HELP = "The store's folder. Default: ./" + DEFAULT;

    @Option(names = "--store", paramLabel = "DIR", description = HELP)
    @Nullable
    Path named;

    @Option(names = "--url", paramLabel = "URL", description = "Work through the service at this address instead.")
    @Nullable
    URI url;

    Path folder() {
        return named == null ? Path.of(DEFAULT) : named;
    }

    <T> T use(Function<Engram, T> local, Function<Remote, T> remote) {
        return use(() -> Engram.open(folder()), local, remote);
    }

    void run(Consumer<Engram> local, Consumer<Remote> remote) {
        run(() -> Engram.open(folder()), local, remote);
    }

    void run(Supplier<Engram> opening, Consumer<Engram> local, Consumer<Remote> remote) {
        use(
                opening,
                engram -> {
                    local.accept(engram);
                    return true;
                },
                service -> {
                    remote.accept(service);
                    return true;
                });
    }

    /** A store that a service holds is reached through that service. */
    <T> T use(Supplier<Engram> opening, Function<Engram, T> local, Function<Remote, T> remote) {
        if (url != null) {
            if (named != null) {
                throw new WrongUsageException("Give either --store or --url.");
            }
            return remote.apply(new Remote(url));
        }
        Engram engram;
        try {
            engram = opening.get();
        } catch (StoreInUseException e) {
            return remote.apply(new Remote(e.service().orElseThrow(() -> e)));
        }
        try (engram) {
            return local.apply(engram);
        }
    }
}

package dev.engram.cli;

import dev.engram.ingest.Engram;
import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;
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

    /** A store that another process holds is reached through that process. */
    <T> T use(Supplier<Engram> opening, Function<Engram, T> local, Function<Remote, T> remote) {
        Optional<Remote> service = service();
        if (service.isPresent()) {
            return remote.apply(service.get());
        }
        try (SharedStore store = new SharedStore(folder(), opening)) {
            return store.use(local, remote);
        }
    }

    /** The one that {@code --url} names. */
    Optional<Remote> service() {
        if (url != null && named != null) {
            throw new WrongUsageException("Give either --store or --url.");
        }
        return Optional.ofNullable(url).map(Remote::new);
    }
}

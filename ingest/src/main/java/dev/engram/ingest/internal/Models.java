package dev.engram.ingest.internal;

import dev.engram.index.EngramException;
import dev.engram.index.internal.store.Store;
import dev.engram.ingest.UnavailableException;
import dev.engram.ingest.io.FileFailure;
import dev.engram.machine.Model;
import dev.engram.machine.ModelLineage;
import dev.engram.machine.internal.networks.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The models in use, each loaded once, when first needed. It closes all but the one that it was given. */
public final class Models implements AutoCloseable {
    /** By its hash, and by any that it had in an earlier release. */
    private final Map<String, Model> loaded = new ConcurrentHashMap<>();

    private final Map<String, Boolean> outdated = new ConcurrentHashMap<>();
    private final @Nullable Model given;
    private final @Nullable Store store;
    private final @Nullable Path folder;
    private final Map<String, Model> shipped = new HashMap<>();
    private volatile boolean bindsToDefault;

    public Models(@Nullable Model given, @Nullable Store store, @Nullable Path folder) {
        this.given = given;
        this.store = store;
        this.folder = folder;
        if (given != null) {
            loaded.put(given.hash(), given);
        }
    }

    public Model forNewSpaces() {
        return given == null || bindsToDefault ? shipped(Model.DEFAULT) : given;
    }

    public void bindNewSpacesToDefault() {
        bindsToDefault = true;
    }

    /** The hash of that model, which this does not load. */
    public String hashForNewSpaces() {
        return given == null || bindsToDefault ? ModelLineage.hashOf(Model.DEFAULT) : given.hash();
    }

    /** Looks among the shipped models, in the store, and in the folder. One of an earlier release is given as it is today. */
    public Model byHash(String hash) {
        Model model = loaded.get(hash);
        return model == null ? find(hash) : model;
    }

    /** Whether {@link #byHash} would find it. This loads no model. */
    public boolean has(String hash) {
        return loaded.containsKey(hash)
                || ModelLineage.shippedName(hash).isPresent()
                || stored(hash).or(() -> filed(hash)).isPresent();
    }

    /** A copy of a model that lasts as long as these do. */
    public synchronized Model adopt(Model model) {
        Model known = loaded.get(model.hash());
        return known == null ? keep(Model.read(model.bytes(), model.hash())) : known;
    }

    /** Whether a space that is bound to a hash should be read again, by the model that {@link #byHash} gives. This loads no model. */
    public boolean isOutdated(String hash) {
        return outdated.computeIfAbsent(
                hash,
                unknown -> ModelLineage.shippedName(hash).isPresent()
                        ? !ModelLineage.isShipped(hash)
                        : stored(hash)
                                .filter(bytes ->
                                        !ModelLineage.hashWhenLoaded(bytes).equals(hash))
                                .isPresent());
    }

    private synchronized Model find(String hash) {
        Model model = Optional.ofNullable(loaded.get(hash))
                .or(() -> Optional.ofNullable(given).filter(own -> own.answersTo(hash)))
                .or(() -> ModelLineage.shippedName(hash).map(this::shipped))
                .or(() -> stored(hash).or(() -> filed(hash)).map(bytes -> keep(Model.read(bytes, hash))))
                .orElseThrow(() -> new UnavailableException(
                        "A space of this stream is bound to the model " + hash
                                + ", which is not here. Put its file, named"
                                + " *.model, in the folder of --models, or give it with --model.",
                        null));
        loaded.put(hash, model);
        return model;
    }

    private Optional<byte[]> stored(String hash) {
        return store == null ? Optional.empty() : store.model(hash);
    }

    /** A file that is still being copied has another hash, and is tried again later. */
    private Optional<byte[]> filed(String hash) {
        for (Path file : folder == null ? List.<Path>of() : modelFiles(folder)) {
            try {
                byte[] bytes = Files.readAllBytes(file);
                if (Sha256.hex(bytes).equals(hash)
                        || ModelLineage.hashWhenLoaded(bytes).equals(hash)) {
                    return Optional.of(bytes);
                }
            } catch (IOException e) {
                throw new UnavailableException(file + ": " + FileFailure.reason(e), e);
            }
        }
        return Optional.empty();
    }

    private synchronized Model shipped(String name) {
        return shipped.computeIfAbsent(name, unloaded -> keep(Model.load(unloaded)));
    }

    private Model keep(Model model) {
        Model earlier = loaded.putIfAbsent(model.hash(), model);
        if (earlier == null) {
            return model;
        }
        model.close();
        return earlier;
    }

    private static List<Path> modelFiles(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(".model")).toList();
        } catch (IOException e) {
            throw new EngramException(folder + ": " + FileFailure.reason(e), e);
        }
    }

    @Override
    public synchronized void close() {
        loaded.values().stream()
                .distinct()
                .filter(model -> !model.equals(given))
                .forEach(Model::close);
        loaded.clear();
    }
}

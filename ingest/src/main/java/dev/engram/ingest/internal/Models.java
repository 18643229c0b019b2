package dev.engram.ingest.internal;

import static java.util.Objects.requireNonNull;

import dev.engram.index.EngramException;
import dev.engram.index.internal.store.Store;
import dev.engram.ingest.UnavailableException;
import dev.engram.machine.Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The models in use, each loaded once, when first needed. It closes all but the one that it was given. */
public final class Models implements AutoCloseable {
    private final Map<String, Model> loaded = new ConcurrentHashMap<>();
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

    /** Looks in the store, among the shipped models, and in the folder. */
    public Model byHash(String hash) {
        Model model = loaded.get(hash);
        return model == null ? find(hash) : model;
    }

    /** A copy of a model that lasts as long as these do. */
    public synchronized Model adopt(Model model) {
        Model known = loaded.get(model.hash());
        return known == null ? keep(Model.read(model.bytes(), model.hash())) : known;
    }

    private synchronized Model find(String hash) {
        if (!loaded.containsKey(hash) && store != null) {
            store.model(hash).ifPresent(bytes -> keep(Model.read(bytes, "the store's copy of the model " + hash)));
        }
        if (!loaded.containsKey(hash) && folder != null) {
            modelFiles(folder).stream()
                    .filter(file -> hashOf(file).equals(hash))
                    .findFirst()
                    .ifPresent(file -> keep(Model.load(file.toString())));
        }
        if (!loaded.containsKey(hash)
                && Model.SHIPPED.stream().noneMatch(name -> shipped(name).hash().equals(hash))) {
            throw new UnavailableException(
                    "A space of this stream is bound to the model " + hash + ", which is not here. Put its file, named"
                            + " *.model, in the folder of --models, or give it with --model.",
                    null);
        }
        return requireNonNull(loaded.get(hash));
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

    /** A file that is still being copied has another hash, and is tried again later. */
    private static String hashOf(Path file) {
        try {
            return Model.hashOf(Files.readAllBytes(file));
        } catch (IOException e) {
            throw new UnavailableException(file + ": " + FileFailure.reason(e), e);
        }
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
        if (given != null) {
            loaded.remove(given.hash());
        }
        loaded.values().forEach(Model::close);
        loaded.clear();
    }
}

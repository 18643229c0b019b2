package dev.engram.ingest.internal.files;

import dev.engram.ingest.Source;
import dev.engram.ingest.internal.Part;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Looks ahead for ids that the files write several times, and whose last version is the one in the store. An earlier
 * version looks like a change, but writing both again would make old news the latest. It holds only the ids of
 * documents that differ from the store's.
 */
final class RepeatedIds implements PartSink {
    private final Function<String, Optional<String>> stored;
    private final Set<String> differing = new HashSet<>();
    private final Map<String, String> unchanged = new HashMap<>();

    private RepeatedIds(Function<String, Optional<String>> stored) {
        this.stored = stored;
    }

    /**
     * Returns each such id with its fingerprint. Pipes cannot be read twice, and are left out.
     *
     * @param stored gives the fingerprint that the store has for an id
     */
    static Map<String, String> unchangedIn(
            List<Source> sources, Path store, Function<String, Optional<String>> stored) {
        RepeatedIds ids = new RepeatedIds(stored);
        SourceReader reader = new SourceReader(ids, problem -> {}, store);
        for (Source source : sources) {
            if (source.stored()
                    .filter(file -> Files.isRegularFile(file.path()) || Files.isDirectory(file.path()))
                    .isPresent()) {
                reader.read(source);
            }
        }
        return ids.unchanged;
    }

    @Override
    public boolean wants(String id, String fingerprint) {
        stored.apply(id).ifPresent(known -> {
            if (!known.equals(fingerprint)) {
                differing.add(id);
                unchanged.remove(id);
            } else if (differing.remove(id)) {
                unchanged.put(id, fingerprint);
            }
        });
        return false;
    }

    @Override
    public void delete(String id) {
        // Looking ahead changes nothing.
    }

    @Override
    public void accept(Part part) {
        throw new IllegalStateException("Looking ahead wants no document.");
    }
}

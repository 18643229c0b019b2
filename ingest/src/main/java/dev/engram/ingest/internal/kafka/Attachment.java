package dev.engram.ingest.internal.kafka;

import dev.engram.index.EngramException;
import dev.engram.index.internal.store.Change;
import dev.engram.index.internal.store.Store;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a store remembers of its stream, among its offsets: which one it is, and which spaces it has followed. */
final class Attachment {
    private static final String STREAM = "stream/";
    private static final String SPACES = "spaces/";

    private Attachment() {}

    /** Ties a store to a stream, or refuses one that other nodes of it could never equal. */
    static void attach(Store store, Cluster cluster) {
        Map<String, Long> saved = store.offsets();
        if (saved.isEmpty()) {
            if (store.spaces().stream().anyMatch(space -> store.documents(space.name(), false) > 0)) {
                throw new EngramException("This store holds documents that did not come through Kafka, so no other node"
                        + " would have them. Give a new folder with --store; export can carry the documents over.");
            }
            store.spaces().forEach(space -> store.dropSpace(space.name()));
        } else if (!saved.containsKey(STREAM + cluster.tag())) {
            throw new EngramException("This store was built from another topic than the " + cluster.facts() + " that "
                    + cluster.settings().servers() + " has now. Give a new folder with --store, and the node will"
                    + " build itself from this topic.");
        }
        Map<String, Long> wanted = new HashMap<>(Map.of(STREAM + cluster.tag(), 1L));
        List<String> patterns = cluster.settings().spaces();
        boolean widens = saved.getOrDefault(SPACES + "*", 0L) == 0
                && patterns.stream().anyMatch(pattern -> saved.getOrDefault(SPACES + pattern, 0L) == 0);
        // Records of a space that was not served were passed over. Reading the others again changes nothing.
        saved.keySet().stream()
                .filter(name -> widens || name.startsWith(SPACES))
                .forEach(name -> wanted.putIfAbsent(name, 0L));
        patterns.forEach(pattern -> wanted.put(SPACES + pattern, 1L));
        wanted.entrySet().removeAll(saved.entrySet());
        store.apply(wanted.entrySet().stream()
                .map(offset -> new Change.Offset(offset.getKey(), offset.getValue()))
                .toList());
    }
}

package dev.engram.benchmarks.english;

import dev.engram.index.Document;
import dev.engram.index.Space;
import dev.engram.index.internal.facts.SpaceView;
import dev.engram.index.internal.store.Change;
import dev.engram.index.internal.store.Snapshot;
import dev.engram.index.internal.store.Store;
import dev.engram.ingest.internal.Part;
import dev.engram.ingest.internal.PartEncoder;
import dev.engram.ingest.internal.TemporaryFolder;
import dev.engram.machine.internal.model.Encoder;
import dev.engram.machine.internal.model.Narrative;
import dev.engram.machine.internal.model.Reading;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Documents in a temporary store, for a model that is not whole yet. */
final class Shelf implements AutoCloseable {
    /** Stores sentences for search alone. */
    static final Encoder NO_FACTS = new Encoder() {
        @Override
        public String encoderHash() {
            return "none";
        }

        @Override
        public List<Reading> encode(List<Narrative> narratives) {
            return narratives.stream().map(Reading::nothing).toList();
        }
    };

    private final TemporaryFolder folder = new TemporaryFolder();
    private final Store store = Store.openOrCreate(folder.path());
    private final List<Snapshot> snapshots = new ArrayList<>();
    private final Encoder encoder;

    Shelf(Encoder encoder) {
        this.encoder = encoder;
    }

    /** Fills new spaces. Each document must be short enough to be one part. */
    void put(Map<String, List<Document>> spaces) {
        store.createSpaces(
                spaces.keySet().stream()
                        .map(name -> new Space(name, encoder.encoderHash()))
                        .toList(),
                hash -> new byte[0]);
        List<Change.Put> puts = new ArrayList<>();
        spaces.forEach((name, documents) -> new PartEncoder(encoder)
                .encode(documents.stream()
                        .map(document -> Part.of(document).get(0))
                        .toList())
                .forEach(encoded -> puts.add(new Change.Put(new Space(name, encoder.encoderHash()), encoded))));
        store.apply(puts);
        snapshots.add(store.snapshot());
    }

    /** A space as it is now. It can be read until the shelf is closed. */
    SpaceView space(String name) {
        return snapshots.get(snapshots.size() - 1).space(name);
    }

    @Override
    public void close() {
        snapshots.forEach(Snapshot::close);
        store.close();
        folder.close();
    }
}

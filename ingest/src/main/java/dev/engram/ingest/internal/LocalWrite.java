package dev.engram.ingest.internal;

import dev.engram.index.Document;
import dev.engram.index.NoSuchSpaceException;
import dev.engram.index.Space;
import dev.engram.index.internal.store.Change;
import dev.engram.index.internal.store.EncodedDocument;
import dev.engram.index.internal.store.Stage;
import dev.engram.index.internal.store.Store;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One try at a call's documents. A small call is one batch, and a large one is several, so that memory stays bounded.
 * A space's next generation gets the documents in the same batches, or a busy space could never be switched.
 */
final class LocalWrite implements AutoCloseable {
    private static final int CHARACTERS = 256 * 1024;
    private static final int PARTS = 4096;

    private record Target(Space space, PartEncoder encoder, Stage stage) {}

    private final List<Change> changes = new ArrayList<>();
    private final Set<Stage> unfinished = new HashSet<>();
    private final Store store;
    private final Models models;
    private int characters;
    private int parts;

    LocalWrite(Store store, Models models) {
        this.store = store;
        this.models = models;
    }

    void add(String name, List<Document> documents) {
        Space current = store.space(name).orElseThrow(() -> new NoSuchSpaceException(name));
        List<Target> targets = Stream.concat(Stream.of(current), store.nextGeneration(name).stream())
                .map(space -> new Target(space, new PartEncoder(models.byHash(space.model())), Stage.temporary()))
                .toList();
        List<Part> gathered = new ArrayList<>();
        for (Document document : documents) {
            for (Part part : Part.of(document)) {
                if (characters >= CHARACTERS || parts >= PARTS) {
                    encode(gathered, targets);
                    store();
                    if (part.number() > 0) {
                        targets.forEach(target -> unfinished.add(target.stage()));
                    }
                }
                gathered.add(part);
                characters += part.size();
                parts++;
            }
        }
        encode(gathered, targets);
    }

    /** Returns the position. */
    long finish() {
        long position = store();
        unfinished.clear();
        return position;
    }

    private long store() {
        long position = store.apply(changes).position();
        changes.clear();
        characters = 0;
        parts = 0;
        return position;
    }

    private void encode(List<Part> gathered, List<Target> targets) {
        for (Target target : targets) {
            List<EncodedDocument> encoded = target.encoder().encode(gathered);
            for (int i = 0; i < gathered.size(); i++) {
                changes.add(gathered.get(i).change(target.space(), target.stage(), encoded.get(i)));
            }
        }
        gathered.clear();
    }

    /** Removes the parts of a document that a failure cut short. */
    @Override
    public void close() {
        if (!unfinished.isEmpty()) {
            store.apply(unfinished.stream().map(Change.Discard::new).toList());
        }
    }
}

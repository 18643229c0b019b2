package dev.engram.ingest.internal.files;

import dev.engram.index.Document;
import dev.engram.index.DocumentSummary;
import dev.engram.index.Space;
import dev.engram.index.internal.facts.Sentence;
import dev.engram.index.internal.facts.TableRow;
import dev.engram.index.internal.store.Archive;
import dev.engram.index.internal.store.Change;
import dev.engram.index.internal.store.DocumentVersion;
import dev.engram.index.internal.store.EncodedDocument;
import dev.engram.index.internal.store.Stage;
import dev.engram.index.internal.store.Store;
import dev.engram.ingest.internal.Part;
import dev.engram.ingest.internal.PartEncoder;
import dev.engram.machine.internal.model.Encoder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Encodes parts in batches on the caller's thread, while another thread stores the batch before. It holds two at most. */
public final class Batches implements Destination, AutoCloseable {
    private static final int CHARACTERS = 256 * 1024;
    private static final int PARTS = 4096;
    private static final int PAGE = 2000;

    private final ExecutorService storing = Executors.newSingleThreadExecutor(task -> new Thread(task, "engram-store"));
    private final Stage stage = Stage.temporary();
    private final Store store;
    private final Space space;
    private final PartEncoder encoder;

    private final List<Part> gathered = new ArrayList<>();
    private Set<String> gatheredIds = new HashSet<>();
    private int characters;
    private CompletableFuture<List<Change>> inFlight = CompletableFuture.completedFuture(List.of());
    private Set<String> inFlightIds = Set.of();
    private boolean staged;
    private Tally stored = Tally.NONE;

    public Batches(Store store, Space space, Encoder encoder) {
        this.store = store;
        this.space = space;
        this.encoder = new PartEncoder(encoder);
    }

    @Override
    public Optional<String> fingerprint(String id) {
        return store.fingerprint(space.name(), id);
    }

    @Override
    public void add(Part part) {
        gathered.add(part);
        gatheredIds.add(part.document().id());
        staged |= !part.last();
        characters += part.size();
        if (characters >= CHARACTERS || gathered.size() >= PARTS) {
            send();
        }
    }

    @Override
    public boolean holds(String id) {
        return gatheredIds.contains(id) || inFlightIds.contains(id);
    }

    @Override
    public void flush() {
        send();
        awaitStored();
    }

    @Override
    public void finish() {
        flush();
        if (staged) {
            store.apply(List.of(new Change.Discard(stage)));
        }
    }

    @Override
    public Tally stored() {
        return stored;
    }

    @Override
    public void list(String prefix, Predicate<Known> visitor) {
        try (Archive archive = store.archive(space.name())) {
            List<DocumentVersion> page = archive.versions(prefix, null, 1);
            for (;
                    !page.isEmpty();
                    page = archive.versions(prefix, page.get(page.size() - 1).id(), PAGE)) {
                for (DocumentVersion version : page) {
                    DocumentSummary document = version.document();
                    if (document != null
                            && document.fingerprint() != null
                            && !visitor.test(new Known(document.id(), document.time(), document.fingerprint()))) {
                        return;
                    }
                }
            }
        }
    }

    @Override
    public List<String> idsStarting(String prefix) {
        try (Archive archive = store.archive(space.name())) {
            return archive.versions(prefix, null, 100).stream()
                    .filter(DocumentVersion::isLive)
                    .map(DocumentVersion::id)
                    .toList();
        }
    }

    @Override
    public void read(String id, Consumer<Document> pieces) {
        try (Archive archive = store.archive(space.name())) {
            archive.version(id)
                    .filter(DocumentVersion::isLive)
                    .ifPresent(version -> archive.pieces(version, CHARACTERS).forEachRemaining(pieces));
        }
    }

    @Override
    public long delete(List<String> ids) {
        long deleted = 0;
        for (int start = 0; start < ids.size(); start += PAGE) {
            deleted += store.apply(ids.stream()
                            .skip(start)
                            .limit(PAGE)
                            .map(id -> new Change.Delete(space.name(), id))
                            .toList())
                    .deleted();
        }
        return deleted;
    }

    private void send() {
        if (gathered.isEmpty()) {
            return;
        }
        List<EncodedDocument> encoded = encoder.encode(gathered);
        List<Change> changes = new ArrayList<>(encoded.size());
        for (int i = 0; i < encoded.size(); i++) {
            changes.add(gathered.get(i).change(space, stage, encoded.get(i)));
        }
        awaitStored();
        inFlight = CompletableFuture.supplyAsync(
                () -> {
                    store.apply(changes);
                    return changes;
                },
                storing);
        inFlightIds = gatheredIds;
        gatheredIds = new HashSet<>();
        gathered.clear();
        characters = 0;
    }

    private void awaitStored() {
        try {
            inFlight.join().forEach(this::count);
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
        inFlight = CompletableFuture.completedFuture(List.of());
        inFlightIds = Set.of();
    }

    private void count(Change change) {
        EncodedDocument contents = change instanceof Change.Part part
                ? part.part()
                : (change instanceof Change.LastPart last ? last.put() : (Change.Put) change).document();
        long facts = contents.document().facts().size();
        for (Sentence sentence : contents.sentences()) {
            TableRow row = sentence.row();
            facts += row == null ? sentence.facts().size() : row.facts();
        }
        stored = stored.plus(
                change instanceof Change.Part ? 0 : 1, contents.sentences().size(), facts);
    }

    /** The storing thread is never interrupted: that could close the index under it. */
    @Override
    public void close() {
        storing.shutdown();
    }
}

package dev.engram.ingest.internal;

import dev.engram.index.Document;
import dev.engram.index.EngramException;
import dev.engram.index.Filter;
import dev.engram.index.InvalidInputException;
import dev.engram.index.ModelMismatchException;
import dev.engram.index.Space;
import dev.engram.index.internal.store.Change;
import dev.engram.index.internal.store.Receipt;
import dev.engram.index.internal.store.Store;
import dev.engram.ingest.Deletion;
import dev.engram.ingest.ReplayReport;
import dev.engram.ingest.StreamStatus;
import dev.engram.machine.Model;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Encodes on the caller's thread. A position is the store's own. */
public final class LocalWriter implements Writer {
    private final Store store;
    private final Models models;
    private final boolean followsStream;
    private volatile boolean stopping;

    public LocalWriter(Store store, Models models) {
        this.store = store;
        this.models = models;
        followsStream = !store.offsets().isEmpty();
    }

    @Override
    public boolean createSpace(String name) {
        return createMissing(Set.of(name)) > 0;
    }

    @Override
    public boolean dropSpace(String name) {
        checkLocal();
        boolean existed = store.dropSpace(name);
        tidy();
        return existed;
    }

    @Override
    public String write(Map<String, List<Document>> documentsBySpace) {
        while (true) {
            createMissing(documentsBySpace.keySet());
            try (LocalWrite write = new LocalWrite(store, models)) {
                documentsBySpace.forEach(write::add);
                return Long.toString(write.finish());
            } catch (ModelMismatchException e) {
                // A space switched to its next generation while these were encoded.
            }
        }
    }

    @Override
    public String delete(String space, List<String> ids) {
        checkLocal();
        List<Change.Delete> deletes =
                ids.stream().map(id -> new Change.Delete(space, id)).toList();
        return Long.toString(store.apply(deletes).position());
    }

    @Override
    public Deletion deleteWhere(String space, Filter filter, long before) {
        checkLocal();
        Receipt receipt = store.deleteWhere(space, filter, before);
        return new Deletion(Long.toString(receipt.position()), receipt.deleted());
    }

    @Override
    public Space reencode(String space, Model model) {
        checkLocal();
        Space moved = LocalReencoding.run(store, space, model, () -> stopping);
        tidy();
        return moved;
    }

    @Override
    public void purge() {
        if (followsStream) {
            System.getLogger(LocalWriter.class.getName())
                    .log(
                            System.Logger.Level.WARNING,
                            "This store is a replica of a Kafka stream. To remove deleted ids too, and to purge the"
                                    + " topics, start serve with --kafka and run this again.");
        }
    }

    @Override
    public ReplayReport replay() {
        throw new InvalidInputException(
                "Only a stream has dead letters. Start serve with --kafka and the --topic, and run this again.");
    }

    @Override
    public String position() {
        return Long.toString(store.position());
    }

    /** A write here is readable when it returns, so there is nothing to wait for. */
    @Override
    public boolean await(String position, Duration timeout) {
        return parse(position) <= store.position();
    }

    @Override
    public String covering(List<String> positions) {
        return Long.toString(
                positions.stream().mapToLong(LocalWriter::parse).max().orElse(0));
    }

    @Override
    public List<String> lacking(String model) {
        return List.of();
    }

    private static long parse(String position) {
        if (!position.matches("\\d{1,18}")) {
            throw new InvalidInputException("\"after\" is not a position that this store gave.");
        }
        return Long.parseLong(position);
    }

    @Override
    public boolean serves(String space) {
        return true;
    }

    @Override
    public boolean isReady() {
        return true;
    }

    @Override
    public Optional<StreamStatus> status() {
        return Optional.empty();
    }

    @Override
    public CompletionStage<RuntimeException> failure() {
        return new CompletableFuture<>();
    }

    @Override
    public void stop() {
        stopping = true;
    }

    @Override
    public void close() {
        // The store and the models belong to the caller.
    }

    private int createMissing(Set<String> names) {
        checkLocal();
        List<String> missing =
                names.stream().filter(name -> store.space(name).isEmpty()).toList();
        if (missing.isEmpty()) {
            return 0;
        }
        Model model = models.forNewSpaces();
        return store.createSpaces(
                missing.stream().map(name -> new Space(name, model.hash())).toList(), hash -> model.bytes());
    }

    /** What is left when the process stops is removed when the store is next opened. */
    private void tidy() {
        for (boolean more = true; more && !stopping; ) {
            more = store.tidy();
        }
    }

    private void checkLocal() {
        if (followsStream) {
            throw new EngramException("This store is a replica of a Kafka stream, and a change made here would reach no"
                    + " other node. Make it through the stream: start serve with --kafka, and run this again.");
        }
    }
}

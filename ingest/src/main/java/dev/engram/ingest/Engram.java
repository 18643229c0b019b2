package dev.engram.ingest;

import dev.engram.index.Document;
import dev.engram.index.DocumentSummary;
import dev.engram.index.EngramException;
import dev.engram.index.Filter;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Limits;
import dev.engram.index.NoSuchSpaceException;
import dev.engram.index.Passage;
import dev.engram.index.Space;
import dev.engram.index.SpaceSnapshot;
import dev.engram.index.Times;
import dev.engram.index.internal.Calls;
import dev.engram.index.internal.Internal;
import dev.engram.index.internal.facts.EntityVersion;
import dev.engram.index.internal.facts.WholeSpace;
import dev.engram.index.internal.store.Snapshot;
import dev.engram.index.internal.store.Store;
import dev.engram.ingest.internal.EmptySpace;
import dev.engram.ingest.internal.LiveDocuments;
import dev.engram.ingest.internal.LocalWriter;
import dev.engram.ingest.internal.Models;
import dev.engram.ingest.internal.SearchedSpace;
import dev.engram.ingest.internal.Writer;
import dev.engram.ingest.internal.files.Batches;
import dev.engram.ingest.internal.files.Ingestion;
import dev.engram.ingest.internal.kafka.Cluster;
import dev.engram.ingest.internal.kafka.KafkaNode;
import dev.engram.machine.AskOptions;
import dev.engram.machine.Context;
import dev.engram.machine.ContextOptions;
import dev.engram.machine.Model;
import dev.engram.machine.Profile;
import dev.engram.machine.ProfileOptions;
import dev.engram.machine.Reply;
import dev.engram.machine.SearchOptions;
import dev.engram.machine.internal.networks.Precedence;
import dev.engram.machine.internal.search.ContextBlock;
import dev.engram.machine.internal.search.PassageSearch;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/**
 * A store with its models: documents in, answers out. Any thread may call any method.
 *
 * <p>A write returns a <i>position</i>, an opaque token. A read that follows {@link #await} of it sees that write, on
 * any node of the same stream. Reading a space that does not exist throws {@link NoSuchSpaceException}, except that
 * the default space reads as empty.
 */
public final class Engram implements AutoCloseable {
    private final Path folder;
    private final Store store;
    private final Models models;
    private final Writer writer;
    private final Operations operations;
    private final Forgetting forgetting;
    private final Calls calls = new Calls(message -> new UnavailableException(message, null));
    /** Each question in progress holds memory and has a time limit, so under load they queue instead of all crawling. */
    private final Semaphore turns = new Semaphore(2 * Runtime.getRuntime().availableProcessors() + 2, true);

    private Engram(Path folder, Store store, Models models, Writer writer) {
        this.folder = folder;
        this.store = store;
        this.models = models;
        this.writer = writer;
        this.forgetting = new Forgetting(this, store);
        this.operations = new Operations(store, models, writer, calls, forgetting);
        forgetting.start();
    }

    /** Opens a store that exists. */
    public static Engram open(Path folder) {
        return local(folder, Store.open(folder), null);
    }

    /**
     * Opens a store, or makes one.
     *
     * @param model what new spaces are bound to, or null for the default; the caller closes it after this Engram
     */
    public static Engram openOrCreate(Path folder, @Nullable Model model) {
        return local(folder, Store.openOrCreate(folder), model);
    }

    /**
     * Opens a store, or makes one, as a query node: writes go to the documents topic, and the store follows the facts
     * topic.
     *
     * @param encode whether to run an encoder too; then a write also waits until this node can read it
     * @param notices hears of dead letters, and of pauses and their ends
     * @throws UnavailableException if no broker answers
     */
    @Internal
    public static Engram connect(
            Path folder, @Nullable Model model, KafkaSettings kafka, boolean encode, Consumer<String> notices) {
        Cluster cluster = Cluster.connect(kafka, notices);
        Store store = null;
        try {
            store = Store.openOrCreate(folder);
            Models models = new Models(model, store, kafka.models());
            return new Engram(folder, store, models, new KafkaNode(cluster, store, models, encode));
        } catch (RuntimeException e) {
            if (store != null) {
                store.close();
            }
            cluster.close();
            throw e instanceof KafkaException failure
                    ? new EngramException("A Kafka setting is wrong: " + failure.getMessage(), e)
                    : e;
        }
    }

    private static Engram local(Path folder, Store store, @Nullable Model model) {
        Models models = new Models(model, store, null);
        return new Engram(folder, store, models, new LocalWriter(store, models));
    }

    /** Every space that this node serves, by name. */
    public List<Space> spaces() {
        return store.spaces();
    }

    /** Empty if nothing has made it yet. */
    public Optional<Space> space(String name) {
        return store.space(served(writer, name));
    }

    /** Makes a space unless it exists, and returns whether it is new. One that exists keeps its model. */
    public boolean createSpace(String name) {
        return calls.run(() -> writer.createSpace(Limits.checkSpaceName(name)));
    }

    /** Removes a space with all that it holds, and returns whether it existed. */
    public boolean dropSpace(String name) {
        return calls.run(() -> writer.dropSpace(Limits.checkSpaceName(name)));
    }

    /** Writes documents in order, each in place of any with its id, and returns the position. It may make the space. */
    public String write(String space, List<Document> documents) {
        return write(Map.of(space, documents));
    }

    /** Writes to several spaces at the cost of one write. */
    public String write(Map<String, List<Document>> documentsBySpace) {
        documentsBySpace.keySet().forEach(Limits::checkSpaceName);
        return calls.run(() -> writer.write(documentsBySpace));
    }

    /**
     * Writes records in order, and returns the position. They are JSON objects, one after another or in a list. If one is malformed, none is written.
     *
     * @param mapping without a collection, they join the one that has their entities, or else {@code records}
     */
    public String writeRecords(String space, String json, RecordMapping mapping) {
        return new RecordWrite(this, Limits.checkSpaceName(space), prefix -> {
                    try (LiveDocuments documents = new LiveDocuments(store, space)) {
                        return documents.starting(prefix, 100).stream()
                                .map(DocumentSummary::id)
                                .toList();
                    }
                })
                .run(json, mapping);
    }

    /**
     * Deletes those of the documents that exist, and returns the position. An entity goes with all its history: by its id, as in {@code TCK-101@tickets}, or by its key alone.
     *
     * @throws InvalidInputException if several collections have such a key; nothing has then been deleted
     */
    public String delete(String space, List<String> ids) {
        ids.forEach(Limits::checkId);
        Limits.checkSpaceName(space);
        return calls.run(() -> {
            List<String> all;
            try (LiveDocuments documents = new LiveDocuments(store, space)) {
                all = Stream.concat(
                                ids.stream().map(id -> resolved(documents, id)),
                                Forgetting.notesOf(documents, Set.copyOf(ids)))
                        .toList();
            }
            return writer.delete(space, all);
        });
    }

    private static String resolved(LiveDocuments documents, String name) {
        List<String> entities = documents.starting(name + "@").stream()
                .flatMap(version -> Stream.ofNullable(EntityVersion.collectionOf(version.id(), name)))
                .distinct()
                .map(collection -> name + "@" + collection)
                .toList();
        if (entities.isEmpty()
                || documents.starting(name, 1).stream()
                        .anyMatch(document -> document.id().equals(name))) {
            return name;
        }
        if (entities.size() > 1) {
            throw new InvalidInputException("\"" + name + "\" is the key of several entities. Give one of their ids: "
                    + String.join(", ", entities) + ".");
        }
        return entities.get(0);
    }

    /**
     * Deletes the documents that a filter admits, and whose time is before another. With {@link Filter#NONE} and no time, that is all. It takes several batches if
     * there are many, so one that was cut short has to be run again.
     *
     * @param before null for any time
     */
    public Deletion deleteWhere(String space, Filter filter, @Nullable Instant before) {
        long time = before == null ? Long.MAX_VALUE : Times.micros(before);
        return calls.run(() -> writer.deleteWhere(served(writer, space), filter, time));
    }

    /**
     * Reads files, folders and pipes in batches, passing over what has not changed. Not for a query node.
     *
     * @param sync whether also to delete the documents that have gone from these files and folders, as {@link Sync#GUARDED} does
     */
    public IngestReport ingest(String space, List<Source> sources, boolean sync, IngestListener listener) {
        return ingest(space, sources, sync ? Sync.GUARDED : Sync.NONE, listener);
    }

    /**
     * The same, with a choice of how far a sync may go.
     *
     * @throws EngramException if the ids of a source are those of another folder; nothing has then been written
     */
    public IngestReport ingest(String space, List<Source> sources, Sync sync, IngestListener listener) {
        if (!(writer instanceof LocalWriter)) {
            throw new EngramException("Ingesting files does not go through Kafka. Write documents instead.");
        }
        return calls.run(() -> {
            createSpace(space);
            Space bound = store.space(space).orElseThrow(() -> new NoSuchSpaceException(space));
            try (Batches batches = new Batches(store, bound, models.byHash(bound.model()))) {
                return Ingestion.run(batches, folder, sources, sync, listener);
            }
        });
    }

    /** A position that has all that reads on this node see now, such as a space that was just made or dropped. */
    public String position() {
        return writer.position();
    }

    /**
     * One position that has all that some have.
     *
     * @throws InvalidInputException if one is not of this store or stream
     */
    public String covering(List<String> positions) {
        return writer.covering(positions);
    }

    /**
     * Waits until reads on this node see the write that returned a position.
     *
     * @throws UnavailableException if they do not in time
     */
    public void await(String position, Duration timeout) {
        if (!writer.await(position, timeout)) {
            throw new UnavailableException("This node has not reached the position " + position + ".", null);
        }
    }

    /**
     * Answers a question in words. A reply without answers gives the reason, and the passages that came nearest.
     *
     * @throws InvalidInputException if the question is empty or past {@link Model#MAX_QUESTION_CHARACTERS}
     */
    public Reply ask(String space, String question, AskOptions options) {
        return inTurn(
                space,
                options.filter(),
                view -> modelOf(view).ask(view, question, options.withUpTo(view.bound(options.upTo()))));
    }

    /**
     * Runs a program, such as one that a {@link Reply} showed.
     *
     * @throws InvalidInputException if it is malformed
     */
    public Reply run(String space, String program, AskOptions options) {
        return inTurn(
                space,
                options.filter(),
                view -> modelOf(view).run(view, program, options.withUpTo(view.bound(options.upTo()))));
    }

    /** The passages that match some words best, by the words themselves and by their meaning. There is no query syntax. */
    public List<Passage> search(String space, String words, SearchOptions options) {
        return inTurn(
                space,
                options.filter(),
                view -> Precedence.SHARED.take(
                        () -> new PassageSearch(view.passages(), words, view.bound(options.upTo()))
                                .passages(options.limit(), options.rerank())));
    }

    /**
     * The passages that bear on a question, as one block for a prompt.
     *
     * @throws InvalidInputException if the question is empty or past {@link Model#MAX_QUESTION_CHARACTERS}
     */
    public Context context(String space, String question, ContextOptions options) {
        Model.checkQuestion(question);
        return inTurn(
                space,
                options.filter(),
                view -> ContextBlock.gather(view.passages(), question, view.bound(options.upTo()), options.budget()));
    }

    /** What holds of a name and of its other names, each fact with its source; and on request what those facts replaced. */
    public Profile profile(String space, String name, ProfileOptions options) {
        return inTurn(space, options.filter(), view -> modelOf(view).profile(view, name, options));
    }

    private Model modelOf(WholeSpace view) {
        return models.byHash(view.space().model());
    }

    private <T> T inTurn(String space, Filter filter, Function<WholeSpace, T> answering) {
        turns.acquireUninterruptibly();
        try {
            return inspect(space, view -> answering.apply(view.narrowed(Forgetting.unexpired(view, filter))));
        } finally {
            turns.release();
        }
    }

    /**
     * Reads one snapshot of a space: its search, facts, documents and counts, as in {@code read("default",
     * SpaceSnapshot::stats)}. The snapshot is closed when the function returns.
     */
    public <T> T read(String space, Function<SpaceSnapshot, T> reader) {
        return read(space, Filter.NONE, reader);
    }

    /** The same, as if the space had only the documents that a filter admits. Its counts are still those of the whole. */
    public <T> T read(String space, Filter filter, Function<SpaceSnapshot, T> reader) {
        return inspect(
                space, view -> reader.apply(new SearchedSpace(view.narrowed(Forgetting.unexpired(view, filter)))));
    }

    /** The same, with all that answering reads. */
    @Internal
    public <T> T inspect(String space, Function<WholeSpace, T> reader) {
        return calls.run(() -> {
            try (Snapshot snapshot = store.snapshot()) {
                return reader.apply(view(snapshot, served(writer, space)));
            }
        });
    }

    private WholeSpace view(Snapshot snapshot, String space) {
        try {
            return snapshot.space(space);
        } catch (NoSuchSpaceException e) {
            if (!space.equals(Space.DEFAULT)) {
                throw e;
            }
            return new EmptySpace(new Space(space, models.hashForNewSpaces()));
        }
    }

    /** Whether this node can answer: with Kafka, it has caught up with the facts topic once, and has not failed. */
    @Internal
    public boolean isReady() {
        return writer.isReady();
    }

    /** Completes with the reason if this node stops encoding or following its stream. Without Kafka it never does. */
    @Internal
    public CompletionStage<RuntimeException> failure() {
        return writer.failure();
    }

    /** Empty without Kafka. */
    @Internal
    public Optional<StreamStatus> streamStatus() {
        return writer.status();
    }

    /** Retracting facts, and letting documents expire. */
    public Forgetting forgetting() {
        return forgetting;
    }

    /** Backups, exports, checks, and moves to another model. They end when this is closed. */
    public Operations operations() {
        return operations;
    }

    /** Ends waits and a {@code reencode}, and lets the other calls in progress finish. Closing again does nothing. */
    @Override
    public void close() {
        forgetting.stop();
        writer.stop();
        calls.close(() -> {
            writer.close();
            store.close();
            models.close();
        });
    }

    static String served(Writer writer, String space) {
        if (!writer.serves(Limits.checkSpaceName(space))) {
            throw new NotServedException(space);
        }
        return space;
    }
}

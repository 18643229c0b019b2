package dev.engram.ingest;

import dev.engram.index.Document;
import dev.engram.index.DocumentSummary;
import dev.engram.index.EngramException;
import dev.engram.index.Findings;
import dev.engram.index.Limits;
import dev.engram.index.Metadata;
import dev.engram.index.Space;
import dev.engram.index.SpaceStats;
import dev.engram.index.internal.Calls;
import dev.engram.index.internal.Internal;
import dev.engram.index.internal.store.Archive;
import dev.engram.index.internal.store.Backup;
import dev.engram.index.internal.store.DocumentVersion;
import dev.engram.index.internal.store.Store;
import dev.engram.index.sharing.Rendezvous;
import dev.engram.ingest.internal.LiveDocuments;
import dev.engram.ingest.internal.Models;
import dev.engram.ingest.internal.Part;
import dev.engram.ingest.internal.Writer;
import dev.engram.ingest.internal.files.KeptTimes;
import dev.engram.ingest.internal.files.SentFile;
import dev.engram.ingest.internal.text.Section;
import dev.engram.ingest.json.Export;
import dev.engram.machine.Model;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What an operator does with an open {@link Engram}. It goes on reading and writing meanwhile. */
public final class Operations {
    /**
     * How far a space has come toward another model.
     *
     * @param encoded how many of its documents the new model has read
     */
    @Internal
    public record Move(String model, long encoded, long documents) {}

    /**
     * How an upgrade that was {@linkplain #startUpgrade started} stands.
     *
     * @param outdated the spaces that are still to move
     * @param progress how far it has come, for people
     * @param error why the last try failed
     */
    @Internal
    public record UpgradeStatus(
            List<String> outdated,
            boolean running,
            @Nullable String progress,
            @Nullable String error) {}

    private final Upgrade upgrade;
    private final Store store;
    private final Models models;
    private final Writer writer;
    private final Calls calls;
    private final Forgetting forgetting;

    Operations(Store store, Models models, Writer writer, Calls calls, Forgetting forgetting) {
        this.forgetting = forgetting;
        this.store = store;
        this.models = models;
        this.writer = writer;
        this.calls = calls;
        this.upgrade = new Upgrade(this, store, models);
    }

    /** Compares the index with the truth, and rebuilds it if it differs and that is wanted. */
    public Findings check(boolean repair) {
        return store.check(repair);
    }

    /** Copies the store as it is at one position, with its models, to a folder that is new or empty. */
    public void backup(Path folder) {
        Backup.write(store, folder);
    }

    /** The same, as a zip archive of that folder. */
    public void backup(OutputStream output) throws IOException {
        Backup.send(store, output);
    }

    /** Makes a store from a backup's folder, in a folder that is new or empty. */
    public static void restore(Path backup, Path store) {
        Backup.restore(backup, store);
    }

    /** Unpacks and checks a backup that was written as a zip archive, into a folder that is new or empty. */
    @Internal
    public static void unpack(InputStream zip, Path folder) {
        Backup.receive(zip, folder);
    }

    /** Lets a store that has lost writes open again, with what is left. One that opens is not touched. */
    @Internal
    public static void acceptLoss(Path store) {
        Store.acceptLoss(store);
    }

    /** Writes a space's documents as JSON Lines that {@code ingest} reads back, and returns how many. */
    public long export(String space, OutputStream output, Consumer<String> notices) throws IOException {
        try (Archive archive = store.archive(served(space))) {
            return Export.write(archive, output, notices);
        }
    }

    /**
     * Moves a space to another model, on every node of a stream, and returns it. The old model answers until the new one
     * has read every document. Calling this again goes on with a move that was cut short; calling it with the model that
     * the space has gives that move up.
     *
     * @param model the caller may close it afterwards
     */
    public Space reencode(String space, Model model) {
        return calls.run(() -> writer.reencode(served(space), models.adopt(model)));
    }

    /** The running processes of the stream that could not follow a move to a model, because they lack its file. It waits some seconds for them to say so. */
    @Internal
    public List<String> lacking(Model model) {
        return calls.run(() -> writer.lacking(models.adopt(model).hash()));
    }

    /** The spaces that an earlier release encoded, by name. They are searched by their words alone until they are {@linkplain #upgrade upgraded}. */
    public List<String> outdated() {
        return store.spaces().stream()
                .filter(space -> models.isOutdated(space.model()))
                .map(Space::name)
                .toList();
    }

    /** Whether a space is among those. This reads nothing of the others. */
    @Internal
    public boolean isOutdated(String space) {
        return store.space(served(space))
                .filter(bound -> models.isOutdated(bound.model()))
                .isPresent();
    }

    /**
     * Checks the store, and then moves each {@linkplain #outdated outdated} space to today's form of its model, as {@link #reencode}
     * does. Reads and writes go on meanwhile. Calling this again goes on where it was cut short.
     *
     * @param progress hears a line of text every second or so, on any thread
     * @return how many spaces it moved
     * @throws EngramException if the store is damaged; nothing has then been changed
     */
    public int upgrade(Consumer<String> progress) {
        return upgrade.run(progress);
    }

    /** Runs {@link #upgrade} on a thread of its own, unless it is running or there is nothing to do. Closing the Engram stops it. */
    @Internal
    public void startUpgrade(Consumer<String> notices) {
        upgrade.start(notices);
    }

    @Internal
    public UpgradeStatus upgradeStatus() {
        return upgrade.status();
    }

    /** The space's move that has begun and not ended, whether or not anything is working on it. */
    @Internal
    public Optional<Move> move(String space) {
        return store.nextGeneration(served(space))
                .map(next -> new Move(next.model(), store.documents(space, true), store.documents(space, false)));
    }

    /**
     * Removes deleted and replaced documents, ids included, from this store's files and from Engram's own topics. It
     * waits for the reads that began before it, and for the brokers to compact.
     */
    public void purge() {
        calls.run(() -> {
            try {
                forgetting.tidy();
                writer.purge();
            } finally {
                store.purge();
            }
            return true;
        });
    }

    /** Reads the stream's dead letters again, as this node's settings say. They keep their places in order, so nothing that was deleted since comes back. */
    @Internal
    public ReplayReport replay() {
        return calls.run(writer::replay);
    }

    /**
     * The documents of a file that came as bytes, ready to be written to a space. What has not changed in them keeps its time.
     *
     * @param most the most bytes that it may unpack to
     */
    @Internal
    public List<Document> readFile(
            String space,
            String name,
            InputStream content,
            int most,
            Notation notation,
            Metadata metadata,
            Consumer<String> notices) {
        return SentFile.read(name, content, most, notation, metadata, notices).stream()
                .map(document -> {
                    KeptTimes kept = new KeptTimes();
                    readPieces(space, document.id(), Section.SIZE, kept::remember);
                    return kept.isEmpty()
                            ? document
                            : Part.join(Part.of(document).stream()
                                    .map(kept::applyTo)
                                    .toList());
                })
                .toList();
    }

    /** The ids that a file of some name has given its documents. A line that brought an id of its own is not among them. */
    @Internal
    public List<String> idsOfFile(String space, String name) {
        if (!writer.serves(Limits.checkSpaceName(space))) {
            return List.of();
        }
        try (LiveDocuments documents = new LiveDocuments(store, space)) {
            return documents.starting(name).stream()
                    .filter(document -> SentFile.gave(name, document))
                    .map(DocumentSummary::id)
                    .toList();
        }
    }

    /** Hands on the pieces of a document with their layouts, if the space has it. */
    @Internal
    public void readPieces(String space, String id, int characters, Consumer<Document> pieces) {
        if (writer.serves(Limits.checkSpaceName(space)) && store.space(space).isPresent()) {
            try (Archive archive = store.archive(space)) {
                archive.version(id)
                        .filter(DocumentVersion::isLive)
                        .ifPresent(
                                version -> archive.pieces(version, characters).forEachRemaining(pieces));
            }
        }
    }

    /** Each space's counts, by its name. This needs no snapshot. */
    @Internal
    public Map<String, SpaceStats> stats() {
        return store.stats();
    }

    /** How many sentences have been written to the store since it was opened, in all spaces. */
    @Internal
    public long sentencesWritten() {
        return store.sentencesWritten();
    }

    /** Where the commands that find this store in use leave and get word. */
    @Internal
    public Rendezvous rendezvous() {
        return store.rendezvous();
    }

    /** Whether the store was opened on a full or read-only disk, and has not been written since. */
    @Internal
    public boolean isReadOnly() {
        return store.isReadOnly();
    }

    /** From now on, new spaces get the default model, whichever this was opened with. */
    @Internal
    public void bindNewSpacesToDefault() {
        models.bindNewSpacesToDefault();
    }

    private String served(String space) {
        return Engram.served(writer, space);
    }
}

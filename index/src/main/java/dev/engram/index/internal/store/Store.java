package dev.engram.index.internal.store;

import dev.engram.index.EngramException;
import dev.engram.index.Filter;
import dev.engram.index.Findings;
import dev.engram.index.ModelMismatchException;
import dev.engram.index.NoSuchSpaceException;
import dev.engram.index.Space;
import dev.engram.index.SpaceStats;
import dev.engram.index.StoreInUseException;
import dev.engram.index.internal.Calls;
import dev.engram.index.sharing.Rendezvous;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A folder of spaces, which one process holds at a time. Any thread may call any method. A write is on disk when its
 * method returns, and every snapshot taken after that sees it.
 *
 * <p>On a full or read-only disk it opens to read, beside any other such readers. The first write that finds the disk
 * mended opens it to write.
 */
public final class Store implements AutoCloseable {
    private final StoreFolder folder;
    private final LongAdder sentencesWritten = new LongAdder();
    private final Calls calls = new Calls(EngramException::new);

    /** One that could only read stays open after the next has taken its place, for the calls that are in it. */
    private final List<Opening> openings = new CopyOnWriteArrayList<>();

    private volatile Opening now;

    private Store(StoreFolder folder) {
        this.folder = folder;
        try {
            now = Opening.of(folder);
            openings.add(now);
        } finally {
            folder.release();
        }
    }

    /**
     * Opens a store that exists.
     *
     * @throws EngramException if there is none, or it is in use or of a newer format
     */
    public static Store open(Path folder) {
        return new Store(StoreFolder.lock(folder, false));
    }

    /** Lets a store that has lost writes open again, with what is left. One that opens is not touched. */
    public static void acceptLoss(Path folder) {
        try {
            open(folder).close();
        } catch (StoreInUseException e) {
            throw e;
        } catch (EngramException e) {
            Database.acceptLoss(StoreFolder.lock(folder, false));
        }
    }

    /** Whether a folder has a store in it, of any format. */
    public static boolean exists(Path folder) {
        return StoreFolder.isMarked(folder);
    }

    /** Opens a store, or makes one in a folder that is missing or empty. */
    public static Store openOrCreate(Path folder) {
        return new Store(StoreFolder.lock(folder, true));
    }

    /**
     * Makes a space unless it exists, and keeps a copy of its model.
     *
     * @return whether the space is new
     * @throws ModelMismatchException if it exists with another model
     */
    public boolean createSpace(Space space, byte[] model) {
        return createSpaces(List.of(space), hash -> model) == 1;
    }

    /**
     * As {@link #createSpace}, for many spaces in one write. Returns how many are new.
     *
     * @param models gives the file of a model that the store does not have yet, by its hash
     */
    public int createSpaces(List<Space> spaces, Function<String, byte[]> models) {
        return calls.run(() -> writable().lifecycle().create(spaces, models));
    }

    /** Puts a space out of reach at one moment, and returns whether it existed. {@link #tidy} frees what it held. */
    public boolean dropSpace(String name) {
        return write(opening -> opening.lifecycle().drop(name));
    }

    /** Removes one batch of the documents of dropped spaces and generations, and returns whether there was any. */
    public boolean tidy() {
        return calls.run(() -> {
            Opening opening = now;
            boolean found =
                    !opening.database().isReadOnly() && opening.lifecycle().tidy();
            if (found) {
                opening.follow();
            }
            return found;
        });
    }

    /** Every space, by name. */
    public List<Space> spaces() {
        return calls.run(() -> now.lifecycle().spaces());
    }

    /** Every space's counts, by its name. */
    public Map<String, SpaceStats> stats() {
        return calls.run(() -> now.lifecycle().stats());
    }

    public Optional<Space> space(String name) {
        return calls.run(() -> now.lifecycle().space(name, false));
    }

    /** The generation that is being filled to take a space's place, if there is one. */
    public Optional<Space> nextGeneration(String name) {
        return calls.run(() -> now.lifecycle().space(name, true));
    }

    /** How many documents a space has, or its next generation. */
    public long documents(String name, boolean ofNextGeneration) {
        return calls.run(() -> now.lifecycle().documents(name, ofNextGeneration));
    }

    /** Gives a space an empty next generation in place of any other, unless it has this one. */
    public void beginGeneration(Space next, Function<String, byte[]> models) {
        change(opening -> opening.lifecycle().beginNext(next, models));
    }

    public void dropNextGeneration(String name) {
        change(opening -> opening.lifecycle().dropNext(name));
    }

    /**
     * Puts a space's next generation in its place, at one moment, and returns whether it did.
     *
     * @param onlyIfComplete whether to wait for another time if the two differ in their number of documents
     */
    public boolean switchGeneration(Space next, boolean onlyIfComplete) {
        return write(opening -> opening.lifecycle().switchTo(next, onlyIfComplete));
    }

    /** The file of a model, if some space is bound to it. */
    public Optional<byte[]> model(String hash) {
        return calls.run(() -> now.lifecycle().model(hash));
    }

    /** Applies changes in order: all of them, or none if it throws. */
    public Receipt apply(List<? extends Change> batch) {
        Receipt receipt = batch.isEmpty()
                ? calls.run(() -> now.ledger().apply(batch))
                : write(opening -> opening.ledger().apply(batch));
        sentencesWritten.add(batch.stream().mapToLong(Store::sentences).sum());
        return receipt;
    }

    /** How many sentences {@link #apply} has been given since the store was opened. */
    public long sentencesWritten() {
        return sentencesWritten.sum();
    }

    private static int sentences(Change change) {
        if (change instanceof Change.Part part) {
            return part.part().sentences().size();
        }
        if (change instanceof Change.LastPart last) {
            return sentences(last.put());
        }
        return change instanceof Change.Put put ? put.document().sentences().size() : 0;
    }

    /**
     * Deletes the documents that a filter admits and whose time is before a microsecond. It takes several
     * batches if there are many.
     */
    public Receipt deleteWhere(String space, Filter filter, long before) {
        return write(opening -> opening.ledger().deleteWhere(space, filter, before));
    }

    /** The fingerprint of a live document, if it has one. This needs no snapshot, so it is cheap between writes. */
    public Optional<String> fingerprint(String space, String id) {
        return calls.run(() -> now.ledger().fingerprint(space, id));
    }

    /** The position of the latest write that reads see. */
    public long position() {
        return now.ledger().settled();
    }

    /** The latest {@link Change.Offset} of each source. */
    public Map<String, Long> offsets() {
        return calls.run(() -> now.ledger().offsets());
    }

    /** How many parts wait on a stage. */
    public int stagedParts(Stage stage) {
        return calls.run(() -> now.ledger().stagedParts(stage));
    }

    /** The store with every write that has returned. Snapshots between two writes share one Lucene reader. */
    public Snapshot snapshot() {
        return calls.run(() -> {
            Opening opening = now;
            return opening.indexer().snapshot(opening.ledger().settled());
        });
    }

    /**
     * A space's documents as they are now.
     *
     * @throws NoSuchSpaceException if it does not exist
     */
    public Archive archive(String space) {
        return calls.run(() -> new SpaceArchive(now.database(), space));
    }

    /**
     * Reads the whole store, and compares the index with the truth. The store may be in use meanwhile.
     *
     * @param repair whether to rebuild an index that differs; reads and writes wait for that
     */
    public Findings check(boolean repair) {
        return calls.run(() -> {
            Opening opening = repair ? writable() : now;
            return Inspection.run(
                    opening.database(), opening.indexer(), opening.ledger().position(), repair);
        });
    }

    /**
     * From now on, remembers the ids that its stream has deleted only in their sealed form, and takes deletes in that
     * form. The first call reads all ids; later ones do nothing.
     */
    public void seal(Seal seal) {
        if (!calls.run(() -> now.lifecycle().isSealed())) {
            change(opening -> {
                folder.checkRoom();
                folder.markCurrent();
                opening.lifecycle().seal(seal);
            });
        }
    }

    /**
     * Rewrites the store's files without what was deleted or replaced. It waits for the snapshots that may have it.
     *
     * @throws EngramException if one of them stays open
     */
    public void purge() {
        change(opening -> {
            opening.lifecycle().tidyAll();
            opening.database().compact(opening.indexer().expunge());
        });
    }

    /** Whether it was opened on a full or read-only disk, and has not been written since. */
    public boolean isReadOnly() {
        return now.database().isReadOnly();
    }

    public Rendezvous rendezvous() {
        return folder.rendezvous();
    }

    LiveFiles liveFiles() {
        return calls.run(() -> new LiveFiles(now.database()));
    }

    /** Waits for the calls in progress. The folder is free for another process once every snapshot is closed too. */
    @Override
    public void close() {
        calls.close(() -> openings.forEach(Opening::close));
    }

    private void change(Consumer<Opening> change) {
        write(opening -> {
            change.accept(opening);
            return true;
        });
    }

    private <T> T write(Function<Opening, T> write) {
        return calls.run(() -> {
            Opening opening = writable();
            try {
                return write.apply(opening);
            } finally {
                opening.follow();
            }
        });
    }

    /** An opening that can write, if the disk allows one by now. Otherwise its writes say what is in the way. */
    private Opening writable() {
        if (isReadOnly()) {
            reopen();
        }
        return now;
    }

    private synchronized void reopen() {
        Obstacle obstacle = folder.obstacle();
        if (obstacle == null || !folder.takeForWriting()) {
            return;
        }
        try {
            Opening next = Opening.of(folder);
            if (next.database().isReadOnly()) {
                next.close();
            } else {
                openings.add(next);
                now = next;
            }
        } catch (RuntimeException e) {
            folder.onlyRead(obstacle);
            throw e;
        }
    }
}

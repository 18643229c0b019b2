package dev.engram.index.internal.store;

import static java.util.Objects.requireNonNull;

import dev.engram.index.DiskFullException;
import dev.engram.index.EngramException;
import dev.engram.index.StoreInUseException;
import dev.engram.index.sharing.Rendezvous;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.lucene.store.LockObtainFailedException;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** A store's folder, known to be of this format and locked against other processes. */
public final class StoreFolder {
    private static final int FORMAT = 2;
    private static final String FORMAT_FILE = "FORMAT";
    private static final String DRAFT_FILE = "FORMAT.new";
    private static final String LOCK_FILE = "lock";
    static final String SCRATCH = Rendezvous.SCRATCH;
    private static final long RESERVE_BYTES = 64 << 20;
    private static final int RESERVE_SHARE = 20;

    /** How long other readers get to leave, when there is room again. */
    private static final int TRIES = 30;

    private static final Duration BETWEEN_TRIES = Duration.ofMillis(100);
    private static final Pattern FORMAT_LINE = Pattern.compile("engram-store ([1-9]\\d{0,8})\\s*");

    /** What an unfinished creation, a mounted volume or a file browser leaves in a folder that is still empty. */
    private static final Set<String> LITTER = Set.of(LOCK_FILE, DRAFT_FILE, "lost+found", ".DS_Store");

    private final Path path;
    private final StoreLock lock;
    private final AtomicInteger references = new AtomicInteger(1);
    private final Rendezvous rendezvous;

    /** Whether its format is known to be today's. */
    private boolean isCurrent;

    /** Null while this process may write. */
    private volatile @Nullable Obstacle obstacle;

    private StoreFolder(Path path, StoreLock lock, @Nullable Obstacle obstacle) {
        this.obstacle = obstacle;
        this.path = path;
        this.lock = lock;
        this.rendezvous = new Rendezvous(path);
    }

    /** Nothing is written to a folder that is refused. A store that cannot be written is locked for reading. */
    public static StoreFolder lock(Path path, boolean create) {
        try {
            // In this order, since another process may be making the store, and marks it before it fills it.
            boolean filled = Files.exists(path) && !isEmpty(path);
            if (isMarked(path)) {
                checkFormat(path);
            } else if (filled) {
                throw notAStore(path);
            } else if (!create) {
                throw new EngramException("There is no store at " + path + ". Ingesting something makes one.");
            }
            return obtain(path);
        } catch (IOException e) {
            throw failure(path, e);
        }
    }

    private static StoreFolder obtain(Path path) throws IOException {
        Path file = path.resolve(LOCK_FILE);
        try {
            if (!Files.isDirectory(path)) {
                Files.createDirectories(path);
            }
            StoreFolder folder = new StoreFolder(path, StoreLock.obtain(file, false), null);
            try {
                folder.prepare();
            } catch (IOException e) {
                folder.release();
                throw e;
            }
            return folder;
        } catch (IOException e) {
            // On a full disk, those who have the lock may be readers too.
            Obstacle obstacle =
                    e instanceof LockObtainFailedException && !hasRoom(path) ? Obstacle.FULL : Obstacle.behind(e);
            if (obstacle == null || !isMarked(path)) {
                throw e;
            }
            return new StoreFolder(path, StoreLock.obtain(file, true), obstacle);
        }
    }

    private static EngramException failure(Path path, IOException cause) {
        if (cause instanceof LockObtainFailedException) {
            return new StoreInUseException(
                    path,
                    new Rendezvous(path)
                            .find()
                            .filter(found -> found.key() == null)
                            .map(Rendezvous.Endpoint::address)
                            .orElse(null),
                    cause);
        }
        return new EngramException("Cannot open the store at " + path + ": " + cause, cause);
    }

    public static boolean isMarked(Path path) {
        return Files.exists(path.resolve(FORMAT_FILE));
    }

    public Path lucene() {
        return path.resolve("lucene");
    }

    Path rocksdb() {
        return path.resolve("rocksdb");
    }

    Path path() {
        return path;
    }

    void retain() {
        references.incrementAndGet();
    }

    /** The last release gives up the lock. */
    void release() {
        if (references.decrementAndGet() == 0) {
            rendezvous.withdraw();
            lock.close();
        }
    }

    /** Why this process only reads, if it does. */
    @Nullable
    Obstacle obstacle() {
        return obstacle;
    }

    void onlyRead(Obstacle reason) {
        try {
            obstacle = reason;
            lock.share();
        } catch (IOException e) {
            throw failure(path, e);
        }
    }

    /** For a reader. Returns whether the obstacle has gone, and the folder is now this process's alone. */
    boolean takeForWriting() {
        if (!Files.isWritable(path) || !hasRoom(path)) {
            return false;
        }
        try {
            for (int tries = 1; !lock.own(); tries++) {
                if (tries == TRIES) {
                    return false;
                }
                rendezvous.ask(Rendezvous.Request.LEAVE);
                LockSupport.parkNanos(BETWEEN_TRIES.toNanos());
            }
        } catch (IOException e) {
            if (Obstacle.behind(e) == null) {
                throw failure(path, e);
            }
            return false;
        }
        try {
            prepare();
            rendezvous.announceAgain();
        } catch (IOException e) {
            onlyRead(requireNonNull(obstacle));
            return false;
        }
        obstacle = null;
        return true;
    }

    /** A path that nothing has, for files that are not to outlive the process. */
    Path newScratch() {
        return path.resolve(SCRATCH).resolve(UUID.randomUUID().toString());
    }

    Rendezvous rendezvous() {
        return rendezvous;
    }

    /** Refuses more documents while there is still room for the index to answer, and for deletes. */
    void checkRoom() {
        Obstacle known = obstacle;
        if (known != null) {
            throw known.refusal(path);
        }
        if (!hasRoom(path)) {
            throw new DiskFullException(path, null);
        }
    }

    static boolean hasRoom(Path path) {
        File folder = path.toFile();
        long free = folder.getUsableSpace();
        return free >= RESERVE_BYTES || free >= folder.getTotalSpace() / RESERVE_SHARE;
    }

    /** Called before documents are written. A store of an earlier format that was only read still opens with its release. */
    synchronized void markCurrent() {
        try {
            if (!isCurrent && format(path) < FORMAT) {
                mark(path);
            }
            isCurrent = true;
        } catch (IOException e) {
            throw new EngramException("Cannot write to the store at " + path + ": " + e, e);
        }
    }

    /** Makes a folder a store. */
    public static void mark(Path path) throws IOException {
        Path draft = Files.writeString(path.resolve(DRAFT_FILE), "engram-store " + FORMAT + "\n");
        IOUtils.fsync(draft, false);
        Files.move(draft, path.resolve(FORMAT_FILE), StandardCopyOption.ATOMIC_MOVE);
        IOUtils.fsync(path, true);
    }

    private void prepare() throws IOException {
        if (!isMarked(path)) {
            mark(path);
        }
        // The folder itself stays, since other processes may be leaving requests in it.
        try (Stream<Path> files = Files.list(Files.createDirectories(path.resolve(SCRATCH)))) {
            IOUtils.rm(files.toArray(Path[]::new));
        }
    }

    private static int format(Path path) throws IOException {
        Matcher line = FORMAT_LINE.matcher(Files.readString(path.resolve(FORMAT_FILE), StandardCharsets.ISO_8859_1));
        if (!line.lookingAt()) {
            throw notAStore(path);
        }
        return Integer.parseInt(line.group(1));
    }

    private static void checkFormat(Path path) throws IOException {
        if (format(path) > FORMAT) {
            throw new EngramException(
                    "The store at " + path + " has format " + format(path) + ", and this Engram reads format " + FORMAT
                            + ". Open it with a newer Engram. It was not changed.");
        }
    }

    public static boolean isEmpty(Path path) throws IOException {
        if (!Files.isDirectory(path)) {
            return false;
        }
        try (Stream<Path> files = Files.list(path)) {
            return files.allMatch(file -> LITTER.contains(file.getFileName().toString()));
        }
    }

    private static EngramException notAStore(Path path) {
        if (Files.exists(path.resolve("rocksdb").resolve("CURRENT")) && Files.exists(path.resolve(LOCK_FILE))) {
            return new EngramException(
                    "The " + FORMAT_FILE + " file of the store at " + path + " is missing or damaged."
                            + " Write the line \"engram-store " + FORMAT + "\" to it, and run check.");
        }
        return new EngramException(path + " is not an Engram store. Name a store, or a folder that is new or empty.");
    }
}

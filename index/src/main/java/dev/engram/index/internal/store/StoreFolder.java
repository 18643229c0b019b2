package dev.engram.index.internal.store;

import dev.engram.index.DiskFullException;
import dev.engram.index.EngramException;
import dev.engram.index.StoreInUseException;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.Lock;
import org.apache.lucene.store.LockObtainFailedException;
import org.apache.lucene.util.IOUtils;

/** A store's folder, known to be of this format and locked against other processes. */
public final class StoreFolder {
    private static final int FORMAT = 2;
    private static final String FORMAT_FILE = "FORMAT";
    private static final String DRAFT_FILE = "FORMAT.new";
    private static final String LOCK_FILE = "lock";
    static final String SCRATCH = "scratch";
    private static final long RESERVE_BYTES = 64 << 20;
    private static final int RESERVE_SHARE = 20;
    private static final Pattern FORMAT_LINE = Pattern.compile("engram-store ([1-9]\\d{0,8})\\s*");

    /** What an unfinished creation, a mounted volume or a file browser leaves in a folder that is still empty. */
    private static final Set<String> LITTER = Set.of(LOCK_FILE, DRAFT_FILE, "lost+found", ".DS_Store");

    private final Path path;
    private final Lock lock;
    private final Rendezvous rendezvous;

    /** Whether its format is known to be today's. */
    private boolean isCurrent;

    private StoreFolder(Path path, Lock lock) {
        this.path = path;
        this.lock = lock;
        this.rendezvous = new Rendezvous(path);
    }

    /** Nothing is written to a folder that is refused. */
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
            try (Directory directory = FSDirectory.open(path)) {
                StoreFolder folder = new StoreFolder(path, directory.obtainLock(LOCK_FILE));
                folder.prepare();
                return folder;
            }
        } catch (LockObtainFailedException e) {
            throw new StoreInUseException(
                    path,
                    new Rendezvous(path)
                            .find()
                            .filter(found -> found.key() == null)
                            .map(Rendezvous.Endpoint::address)
                            .orElse(null),
                    e);
        } catch (IOException e) {
            throw new EngramException("Cannot open the store at " + path + ": " + e, e);
        }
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

    void unlock() {
        rendezvous.withdraw();
        IOUtils.closeWhileHandlingException(lock);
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
        File folder = path.toFile();
        long free = folder.getUsableSpace();
        if (free < RESERVE_BYTES && free < folder.getTotalSpace() / RESERVE_SHARE) {
            throw new DiskFullException(path, null);
        }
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
        try {
            if (!isMarked(path)) {
                mark(path);
            }
            // The folder itself stays, since other processes may be leaving requests in it.
            try (Stream<Path> files = Files.list(Files.createDirectories(path.resolve(SCRATCH)))) {
                IOUtils.rm(files.toArray(Path[]::new));
            }
        } catch (IOException e) {
            unlock();
            throw e;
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
        return new EngramException(path + " is not an Engram store. Name a store, or a folder that is new or empty.");
    }
}

package dev.engram.index.internal.store;

import dev.engram.index.EngramException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.lucene.util.IOUtils;
import org.rocksdb.RocksDBException;
import org.rocksdb.WALRecoveryMode;

/**
 * Opens RocksDB only if it still has every write that was acknowledged. It finds that out by reading, since opening to
 * write removes the log, and every file that the manifest does not name.
 */
final class Recovery {
    static final String REMEDY = "Restore a backup, or let a new folder build itself from Kafka.";

    /** Refuses a record with a wrong checksum, and passes over a last one that is cut short. */
    private static final WALRecoveryMode STRICT = WALRecoveryMode.TolerateCorruptedTailRecords;

    /** Ends at the first wrong record. */
    private static final WALRecoveryMode UP_TO_DAMAGE = WALRecoveryMode.PointInTimeRecovery;

    private final StoreFolder folder;

    Recovery(StoreFolder folder) {
        this.folder = folder;
    }

    Rocks open() {
        try {
            if (folder.obstacle() == null && isNew()) {
                return new Rocks(folder.rocksdb(), Rocks.Access.CREATE, STRICT);
            }
            return new Rocks(
                    folder.rocksdb(), folder.obstacle() == null ? Rocks.Access.WRITE : Rocks.Access.READ, verify());
        } catch (RocksDBException | IOException e) {
            throw failure(e);
        }
    }

    /** Opens whatever is left, and removes the index, which may know of more. */
    Rocks acceptLoss() {
        folder.checkRoom();
        try {
            Rocks rocks = new Rocks(folder.rocksdb(), Rocks.Access.WRITE, UP_TO_DAMAGE);
            try {
                IOUtils.rm(folder.lucene());
            } catch (IOException e) {
                rocks.close();
                throw e;
            }
            return rocks;
        } catch (RocksDBException | IOException e) {
            throw failure(e);
        }
    }

    /** Whether a failure says that files are wrong or missing, and not that they cannot be reached. */
    static boolean isDamage(Throwable failure) {
        for (Throwable reason = failure; reason != null; reason = reason.getCause()) {
            if (reason instanceof RocksDBException rocks && rocks.getStatus() != null) {
                return switch (rocks.getStatus().getCode()) {
                    case Corruption, NotFound, InvalidArgument, NotSupported -> true;
                    default -> String.valueOf(rocks.getMessage()).contains("No such file");
                };
            }
        }
        return false;
    }

    /** All of these are made after the database. With one there, a missing database was lost. */
    private boolean isNew() throws IOException {
        if (Files.exists(folder.lucene()) || Witness.exists(folder)) {
            return false;
        }
        if (!Files.exists(folder.rocksdb())) {
            return true;
        }
        try (Stream<Path> files = Files.list(folder.rocksdb())) {
            return files.noneMatch(file -> file.toString().endsWith(".sst"));
        }
    }

    /** Returns the way of reading the log that loses nothing. */
    private WALRecoveryMode verify() throws RocksDBException, IOException {
        Witness.Statement witness = Witness.read(folder).orElse(null);
        if (witness != null) {
            Path manifest = folder.rocksdb().resolve(witness.manifest());
            if (Files.exists(manifest) && Files.size(manifest) < witness.manifestBytes()) {
                throw loss(witness.manifest() + " has lost its end");
            }
        }
        WALRecoveryMode mode = STRICT;
        long reached;
        try {
            reached = position(mode);
        } catch (RocksDBException e) {
            if (!isDamage(e)) {
                throw e;
            }
            // A power cut can leave any bytes in place of the last write. No write follows such a one.
            mode = UP_TO_DAMAGE;
            reached = position(mode);
            if (witness == null || position(WALRecoveryMode.SkipAnyCorruptedRecords) != reached) {
                throw loss("RocksDB's log is wrong after position " + reached + " (" + e.getMessage() + ")");
            }
        }
        long proven =
                Math.max(witness == null ? 0 : witness.position(), LuceneIndex.committedPosition(folder.lucene()));
        if (reached < proven) {
            throw loss("RocksDB ends at position " + reached + ", and had reached " + proven);
        }
        return mode;
    }

    private long position(WALRecoveryMode mode) throws RocksDBException {
        try (Rocks rocks = new Rocks(folder.rocksdb(), Rocks.Access.READ, mode)) {
            return rocks.position();
        }
    }

    private EngramException loss(String proof) {
        return new EngramException(
                "Cannot open the store at " + folder.path() + ": it is damaged, and has lost writes. "
                        + proof + ". Nothing was changed. " + REMEDY
                        + " To go on without those writes, keep a copy of the folder, and run check --accept-loss.");
    }

    private EngramException failure(Exception cause) {
        return new EngramException(
                "Cannot open the store at " + folder.path() + ": "
                        + (isDamage(cause)
                                ? "it is damaged (" + cause.getMessage() + "). " + REMEDY
                                : cause.getMessage()),
                cause);
    }
}

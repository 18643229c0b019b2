package dev.engram.index.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;

/** RocksDB's files at one position. They stay until this is closed, and that takes no room on the store's disk. */
final class LiveFiles implements AutoCloseable {
    private static final String CURRENT = "CURRENT";

    private final Database database;

    /** So that a purge waits for these files as it does for any reader. */
    private final Tables reading;

    /** The manifest and the log grow, so each file counts up to the length that it had. */
    private final Map<String, Long> lengths = new TreeMap<>();

    private String manifest = "";

    /** Refuses damaged files, or a backup of them would pass for a good one. */
    LiveFiles(Database database) {
        this.database = database;
        try {
            database.verify();
            if (!database.isReadOnly()) {
                database.rocks().disableFileDeletions();
            }
        } catch (RocksDBException e) {
            throw database.failure("back up", e);
        }
        reading = Tables.frozen(database);
        try {
            list();
        } catch (RocksDBException | IOException e) {
            close();
            throw database.failure("back up", e);
        }
    }

    Set<String> names() {
        return lengths.keySet();
    }

    InputStream open(String name) throws IOException {
        if (name.equals(CURRENT)) {
            return new ByteArrayInputStream((manifest + "\n").getBytes(UTF_8));
        }
        return new Start(Files.newInputStream(path(name)), requireNonNull(lengths.get(name)));
    }

    @Override
    public void close() {
        try {
            if (!database.isReadOnly()) {
                database.rocks().enableFileDeletions();
            }
        } catch (RocksDBException e) {
            throw database.failure("back up", e);
        } finally {
            reading.release();
        }
    }

    private void list() throws RocksDBException, IOException {
        synchronized (database) {
            // Flushing would need room, and on a full disk would leave RocksDB refusing writes for a while.
            RocksDB.LiveFiles live = database.rocks().getLiveFiles(false);
            for (String file : live.files) {
                String name = file.substring(file.lastIndexOf('/') + 1);
                if (name.startsWith("MANIFEST-")) {
                    manifest = name;
                    lengths.put(name, database.isReadOnly() ? Files.size(path(name)) : live.manifestFileSize);
                } else if (!name.startsWith("OPTIONS-")) {
                    lengths.put(name, Files.size(path(name)));
                }
            }
            try (DirectoryStream<Path> logs =
                    Files.newDirectoryStream(database.folder().rocksdb(), "*.log")) {
                for (Path log : logs) {
                    lengths.put(log.getFileName().toString(), Files.size(log));
                }
            }
        }
    }

    private Path path(String name) {
        return database.folder().rocksdb().resolve(name);
    }

    /** The first bytes of a stream. */
    private static final class Start extends InputStream {
        private final InputStream whole;
        private long left;

        Start(InputStream whole, long length) {
            this.whole = whole;
            this.left = length;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            if (left == 0) {
                return -1;
            }
            int read = whole.read(bytes, offset, (int) Math.min(length, left));
            if (read < 0) {
                throw new EOFException("a file of the store has become shorter");
            }
            left -= read;
            return read;
        }

        @Override
        public void close() throws IOException {
            whole.close();
        }
    }
}

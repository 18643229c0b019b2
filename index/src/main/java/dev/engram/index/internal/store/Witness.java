package dev.engram.index.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A line outside RocksDB that says how far it has come. RocksDB cannot tell a file that has lost its end from a write
 * that was never finished; this can. It is written after what it tells of is durable, so it may lag and is never ahead.
 * That is also why failing to write it is no error.
 */
final class Witness implements AutoCloseable {
    static final String FILE = "POSITION";
    private static final Pattern LINE = Pattern.compile("(\\d{1,18}) (\\S+) (\\d{1,18}) (\\d+) *\n");

    /** Every line is as long, so that it takes the place of the last and needs no room. */
    private static final int WIDTH = 96;

    /** @param manifest the name of RocksDB's list of files, which had at least so many bytes */
    record Statement(long position, String manifest, long manifestBytes) {
        private String text() {
            String fields = position + " " + manifest + " " + manifestBytes;
            CRC32 checksum = new CRC32();
            checksum.update(fields.getBytes(UTF_8));
            String line = fields + " " + checksum.getValue();
            return line + " ".repeat(Math.max(0, WIDTH - line.length())) + "\n";
        }
    }

    private final StoreFolder folder;
    private @Nullable RandomAccessFile file;
    private Statement last;

    Witness(StoreFolder folder, long position) {
        this.folder = folder;
        last = new Statement(position, "-", 0);
        noteManifest();
    }

    static boolean exists(StoreFolder folder) {
        return Files.exists(folder.path().resolve(FILE));
    }

    /** Empty for a store of format 1, a restored one, and one whose line is itself damaged. */
    static Optional<Statement> read(StoreFolder folder) {
        try {
            String text = Files.readString(folder.path().resolve(FILE), StandardCharsets.ISO_8859_1);
            Matcher line = LINE.matcher(text);
            return line.lookingAt()
                    ? Optional.of(new Statement(
                                    Long.parseLong(line.group(1)), line.group(2), Long.parseLong(line.group(3))))
                            .filter(statement -> text.startsWith(statement.text()))
                    : Optional.empty();
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** It does not wait for the disk: the line outlives a killed process, and may lag after a power cut. */
    synchronized void reach(long position) {
        write(new Statement(position, last.manifest(), last.manifestBytes()));
    }

    /** Comes after RocksDB is closed. */
    @Override
    public synchronized void close() {
        noteManifest();
        try (RandomAccessFile written = file) {
            if (written != null) {
                written.getFD().sync();
            }
        } catch (IOException e) {
            passOver(e);
        }
    }

    private void noteManifest() {
        try {
            String name = Files.readString(folder.rocksdb().resolve("CURRENT")).strip();
            long bytes = Files.size(folder.rocksdb().resolve(name));
            IOUtils.fsync(folder.rocksdb().resolve(name), false);
            last = new Statement(last.position(), name, bytes);
        } catch (IOException e) {
            passOver(e);
        }
        write(last);
    }

    private void write(Statement statement) {
        last = statement;
        try {
            if (file == null) {
                // Unlike a channel, it is not closed by an interrupt.
                file = new RandomAccessFile(folder.path().resolve(FILE).toFile(), "rw");
            }
            file.seek(0);
            file.write(statement.text().getBytes(UTF_8));
        } catch (IOException e) {
            passOver(e);
        }
    }

    private static void passOver(IOException cause) {
        System.getLogger(Witness.class.getName()).log(System.Logger.Level.DEBUG, FILE + " lags", cause);
    }
}

package dev.engram.index.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.engram.index.EngramException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.apache.lucene.util.IOUtils;

/**
 * A folder with a store's truth at one position: documents, facts, models and source offsets. Its list of checksums is
 * written last, so a backup that has one is whole. The index is left out, and is built on restoring.
 */
public final class Backup {
    private static final int FORMAT = 2;
    private static final String MARK = "BACKUP";
    private static final Pattern MARK_LINE = Pattern.compile("engram-backup (\\d{1,9})");
    private static final String SUMS = "SHA256SUMS";
    private static final Pattern FILE = Pattern.compile(MARK + "|" + SUMS + "|rocksdb/[A-Za-z0-9][A-Za-z0-9._-]*");

    private static final Pattern NEEDED = Pattern.compile("rocksdb/(MANIFEST-\\d+|\\d+\\.(sst|blob|log))");

    private interface Sink {
        void put(String name, InputStream contents) throws IOException;
    }

    private interface Filling {
        void run() throws IOException;
    }

    private Backup() {}

    /** Writes a backup to a folder that is new or empty. The store may be in use meanwhile. */
    public static void write(Store store, Path folder) {
        fill(folder, () -> copy(store, (name, contents) -> save(folder, name, contents)));
    }

    /** Writes a backup as a zip archive of that folder's files. */
    public static void send(Store store, OutputStream output) throws IOException {
        ZipOutputStream zip = new ZipOutputStream(output);
        // RocksDB's files are compressed already.
        zip.setLevel(Deflater.NO_COMPRESSION);
        copy(store, (name, contents) -> {
            zip.putNextEntry(new ZipEntry(name));
            contents.transferTo(zip);
        });
        zip.finish();
    }

    /** Unpacks what {@link #send} wrote into a folder that is new or empty, and checks it. */
    public static void receive(InputStream input, Path folder) {
        fill(folder, () -> {
            ZipInputStream zip = new ZipInputStream(input);
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                save(folder, entry.getName(), zip);
            }
            verify(folder, (name, contents) -> contents.transferTo(OutputStream.nullOutputStream()));
        });
    }

    /** Makes a store, with its index, in a folder that is new or empty. */
    public static void restore(Path backup, Path store) {
        checkFinished(backup);
        fill(store, () -> {
            verify(backup, (name, contents) -> save(store, name, contents));
            Files.delete(store.resolve(MARK));
            StoreFolder.mark(store);
            Store.open(store).close();
        });
    }

    private static void copy(Store store, Sink sink) throws IOException {
        StringBuilder sums = new StringBuilder();
        try (LiveFiles files = store.liveFiles()) {
            String mark = "engram-backup " + FORMAT + "\n";
            sums.append(pass(MARK, new ByteArrayInputStream(mark.getBytes(UTF_8)), sink));
            for (String name : files.names()) {
                sums.append(pass("rocksdb/" + name, files.open(name), sink));
            }
        }
        sink.put(SUMS, new ByteArrayInputStream(sums.toString().getBytes(UTF_8)));
    }

    private static void checkFinished(Path backup) {
        if (!Files.exists(backup.resolve(MARK)) || !Files.exists(backup.resolve(SUMS))) {
            throw new EngramException(
                    backup + " is not an Engram backup, or is one that was never finished. Use another backup.");
        }
    }

    private static void verify(Path backup, Sink sink) throws IOException {
        checkFinished(backup);
        checkFormat(backup);
        List<String> lines = Files.readAllLines(backup.resolve(SUMS), StandardCharsets.ISO_8859_1);
        // The list may itself have lost lines. Every backup has these two, and no file that is not listed.
        Set<String> unlisted = new TreeSet<>(Set.of(MARK, "rocksdb/CURRENT"));
        if (Files.isDirectory(backup.resolve("rocksdb"))) {
            try (Stream<Path> files = Files.list(backup.resolve("rocksdb"))) {
                files.map(file -> "rocksdb/" + file.getFileName())
                        .filter(NEEDED.asMatchPredicate())
                        .forEach(unlisted::add);
            }
        }
        for (String line : lines) {
            String name = line.substring(line.lastIndexOf(' ') + 1);
            if (!FILE.matcher(name).matches()
                    || !Files.exists(backup.resolve(name))
                    || !pass(name, Files.newInputStream(backup.resolve(name)), sink)
                            .equals(line + "\n")) {
                throw damaged(backup, name + " is missing or has changed");
            }

            unlisted.remove(name);
        }
        if (!unlisted.isEmpty()) {
            throw damaged(backup, SUMS + " lacks " + unlisted.iterator().next());
        }
    }

    private static void checkFormat(Path backup) throws IOException {
        String mark = Files.readString(backup.resolve(MARK), StandardCharsets.ISO_8859_1)
                .strip();
        Matcher format = MARK_LINE.matcher(mark);
        if (!format.matches()) {
            throw damaged(backup, MARK + " has changed");
        }
        if (Integer.parseInt(format.group(1)) > FORMAT) {
            throw new EngramException("The backup at " + backup + " is of a newer format. Use a newer Engram.");
        }
    }

    private static EngramException damaged(Path backup, String proof) {
        return new EngramException("The backup at " + backup + " is damaged: " + proof
                + ". Use another backup, or another copy of this one.");
    }

    /** Hands a file to a sink, and returns its line as {@code sha256sum} writes it. */
    private static String pass(String name, InputStream contents, Sink sink) throws IOException {
        try (DigestInputStream digested = new DigestInputStream(contents, Digests.sha256())) {
            sink.put(name, digested);
            return HexFormat.of().formatHex(digested.getMessageDigest().digest()) + "  " + name + "\n";
        }
    }

    private static void save(Path folder, String name, InputStream contents) throws IOException {
        if (!FILE.matcher(name).matches()) {
            throw new IOException("a backup has no file named " + name);
        }
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        Files.copy(contents, file);
        IOUtils.fsync(file, false);
        IOUtils.fsync(file.getParent(), true);
    }

    /** A failure leaves the folder empty, so that the same command can be run again. */
    private static void fill(Path folder, Filling filling) {
        try {
            if (Files.exists(folder) && !StoreFolder.isEmpty(folder)) {
                throw new EngramException(folder + (Files.isDirectory(folder) ? " is not empty." : " is a file.")
                        + " Name a folder that is new or empty.");
            }
            Files.createDirectories(folder);
            try {
                filling.run();
            } catch (IOException | RuntimeException e) {
                IOUtils.rm(Stream.of(MARK, SUMS, "rocksdb", "lucene", "FORMAT", Witness.FILE, StoreFolder.SCRATCH)
                        .map(folder::resolve)
                        .filter(Files::exists)
                        .toArray(Path[]::new));
                throw e;
            }
        } catch (IOException e) {
            throw new EngramException("Cannot write to " + folder + ": " + e, e);
        }
    }
}

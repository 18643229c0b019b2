package dev.engram.machine.internal.networks;

import dev.engram.index.EngramException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** The folder that holds the pretrained networks' files, and fetches those that it lacks. Processes may share it. */
public final class NetworkFolder {
    private static final String VARIABLE = "ENGRAM_MODELS";

    /** Progress is told in so many steps. */
    private static final int STEPS = 5;

    private static final int CHUNK = 1 << 18;

    private static volatile Consumer<String> listener =
            notice -> System.getLogger(NetworkFolder.class.getName()).log(System.Logger.Level.INFO, notice);

    private final Path path;
    private final Hub hub;
    private final Consumer<String> notices;

    public NetworkFolder(Map<String, String> environment, Consumer<String> notices) {
        String named = environment.getOrDefault(VARIABLE, "");
        String cache = environment.getOrDefault("XDG_CACHE_HOME", "");
        this.path = !named.isEmpty()
                ? Path.of(named)
                : (cache.isEmpty() ? Path.of(System.getProperty("user.home"), ".cache") : Path.of(cache))
                        .resolve("engram")
                        .resolve("models");
        this.hub = new Hub(environment);
        this.notices = notices;
    }

    /** This process's. */
    public static NetworkFolder current() {
        return new NetworkFolder(System.getenv(), listener);
    }

    /** Says where the notices of a download go that nobody asked for by name. At first they are logged. */
    public static void tell(Consumer<String> notices) {
        listener = notices;
    }

    public Path path() {
        return path;
    }

    /**
     * The file, which is fetched unless it is there with its hash.
     *
     * @throws EngramException if it cannot be, with what to fetch and where to put it
     */
    public Path require(PinnedFile file) {
        Path place = path.resolve(file.name());
        try {
            if (!isSound(place, file)) {
                fetch(file, place);
            }
            return place;
        } catch (IOException | IllegalArgumentException e) {
            throw new EngramException(
                    "The network " + file.name() + (Files.exists(place) ? " is damaged" : " is not on this machine")
                            + ", and fetching it failed (" + e + "). Get " + hub.address(file) + " and save it as "
                            + place.toAbsolutePath()
                            + ". Or run \"engram models pull\" on a machine that is online, copy"
                            + " the folder that it names, and set " + VARIABLE + " to the copy.",
                    e);
        }
    }

    /** A file lock keeps out other processes only. The system gives it up when its holder is killed. */
    private void fetch(PinnedFile file, Path place) throws IOException {
        Files.createDirectories(place.getParent());
        Path partial = place.resolveSibling(place.getFileName() + ".partial");
        synchronized (NetworkFolder.class) {
            try (FileChannel lock =
                    FileChannel.open(path.resolve(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                if (lock.tryLock() == null) {
                    notices.accept("Waiting for another process that is fetching networks into " + path + ".");
                    lock.lock();
                }
                try {
                    if (!isSound(place, file)) {
                        download(file, partial);
                        Files.move(partial, place, StandardCopyOption.ATOMIC_MOVE);
                    }
                } finally {
                    Files.deleteIfExists(partial);
                }
            }
        }
    }

    private void download(PinnedFile file, Path partial) throws IOException {
        try (InputStream input = hub.open(file);
                OutputStream output = Files.newOutputStream(partial)) {
            notices.accept(String.format(
                    Locale.ROOT, "Fetching %s (%.1f MB), once, into %s.", file.name(), file.bytes() / 1e6, path));
            for (long fetched = 0; fetched < file.bytes(); ) {
                byte[] chunk = input.readNBytes((int) Math.min(CHUNK, file.bytes() / STEPS + 1));
                if (chunk.length == 0) {
                    throw new EOFException("the download was cut short");
                }
                output.write(chunk);
                long step = STEPS * fetched / file.bytes();
                fetched += chunk.length;
                if (file.bytes() > 1e6 && STEPS * fetched / file.bytes() > step) {
                    notices.accept("  " + 100 * fetched / file.bytes() + "%");
                }
            }
        }
        if (!isSound(partial, file)) {
            throw new IOException("what arrived does not have the SHA-256 " + file.sha256());
        }
    }

    private static boolean isSound(Path place, PinnedFile file) throws IOException {
        return Files.isRegularFile(place)
                && Files.size(place) == file.bytes()
                && Sha256.hex(place).equals(file.sha256());
    }
}

package dev.engram.ingest.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.engram.index.EngramException;
import dev.engram.index.InvalidInputException;
import dev.engram.ingest.Source;
import dev.engram.ingest.io.FileFailure;
import dev.engram.machine.internal.networks.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * A file or folder that was given to read.
 *
 * @param name its id, or what the ids under it start with
 * @param origin stands for the real path of its folder, which two folders with one name do not share
 * @param only the files that this run is about, or null for all
 */
record Root(
        Source.Stored source,
        String name,
        String origin,
        @Nullable Set<Path> only) {
    static Root of(Source.Stored source, @Nullable Set<Path> only) {
        Path path = source.path().toAbsolutePath().normalize();
        boolean isFolder = Files.isDirectory(path);
        Path folder = isFolder ? path : requireNonNull(path.getParent());
        String prefix = source.prefix() != null ? source.prefix() : Objects.toString(folder.getFileName(), "");
        String name = isFolder ? prefix : (prefix.isEmpty() ? "" : prefix + "/") + path.getFileName();
        try {
            return new Root(
                    source,
                    name,
                    Sha256.hex(folder.toRealPath().toString().getBytes(UTF_8)).substring(0, 12),
                    only);
        } catch (IOException e) {
            throw new InvalidInputException(source.path() + ": " + FileFailure.reason(e));
        }
    }

    /** Whether a file's id is this one's, or lies under it. */
    boolean holds(String file) {
        return file.equals(name) || file.startsWith(name + "/");
    }

    /** Whether this run is about a file that it {@linkplain #holds holds}. */
    boolean covers(String file) {
        return only == null || only.contains(pathOf(file));
    }

    Path pathOf(String file) {
        return file.equals(name) ? source.path() : source.path().resolve(file.substring(name.length() + 1));
    }

    /** Whether a stored document is known to have come from another folder, which this one has not replaced. */
    boolean isStranger(String fingerprint) {
        String stored = Fingerprint.originOf(fingerprint);
        return stored != null && !stored.equals(origin) && !source.moved();
    }

    /** Throws unless the ids under its name are free, or some of them are its own. */
    void claim(Destination destination) {
        AtomicBoolean taken = new AtomicBoolean();
        destination.list(name, known -> {
            if (!holds(Fingerprint.fileOf(known.fingerprint())) || Fingerprint.originOf(known.fingerprint()) == null) {
                return true;
            }
            taken.set(isStranger(known.fingerprint()));
            return taken.get();
        });
        if (taken.get()) {
            throw new EngramException(source.path() + ": nothing was read, because " + refusal(name));
        }
    }

    static String refusal(String id) {
        return "the space has \"" + id + "\" from another folder of the same name. Give this one ids of its own with"
                + " --prefix NAME, or give --moved if it is the same folder in a new place.";
    }
}

package dev.engram.index.sharing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.engram.index.internal.Internal;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Where the process that holds a store and those that want it leave word for each other. The files lie among the scratch
 * files, so that nothing meant for one holder reaches the next.
 *
 * <p>The holder keeps a lock on its announcement. One without a lock is of a killed process, whose port anyone may have
 * taken since, and is never followed.
 */
@Internal
public final class Rendezvous {
    /** The folder of a store that is emptied whenever that is opened. */
    public static final String SCRATCH = "scratch";

    /** Past the end of the file, because on Windows a lock also keeps readers from the bytes that it covers. */
    private static final long LOCKED_BYTE = 1 << 20;

    /**
     * Where a holder takes requests.
     *
     * @param key that of a private service, which only the holder's own user can read
     */
    public record Endpoint(URI address, @Nullable String key) {}

    /** What a process can ask of the holder. */
    public enum Request {
        /** To take requests, and announce where. */
        SHARE,
        /** To close the store. */
        LEAVE
    }

    private final Path scratch;
    private final Path announcement;
    private @Nullable FileChannel announced;
    private @Nullable Endpoint offered;

    public Rendezvous(Path store) {
        scratch = store.resolve(SCRATCH);
        announcement = scratch.resolve("service");
    }

    /** For the holder. It stands until it is withdrawn, or the store is closed. */
    public synchronized void announce(Endpoint endpoint) throws IOException {
        offered = endpoint;
        Path draft = endpoint.key() == null
                ? Files.createFile(scratch.resolve(UUID.randomUUID().toString()))
                : createPrivateFile();
        announced = FileChannel.open(draft, StandardOpenOption.WRITE);
        announced.write(
                ByteBuffer.wrap((endpoint.address() + "\n" + Objects.toString(endpoint.key(), "")).getBytes(UTF_8)));
        announced.lock(LOCKED_BYTE, 1, false);
        Files.move(draft, announcement, StandardCopyOption.ATOMIC_MOVE);
    }

    /** For a holder whose disk was full or read-only when it first tried. */
    public synchronized void announceAgain() throws IOException {
        Endpoint endpoint = offered;
        if (endpoint != null) {
            withdraw();
            announce(endpoint);
        }
    }

    /** Whether others can find this holder's service. */
    public synchronized boolean isAnnounced() {
        return announced != null && Files.exists(announcement);
    }

    public synchronized void withdraw() {
        offered = null;
        if (announced != null) {
            IOUtils.closeWhileHandlingException(announced);
            IOUtils.deleteFilesIgnoringExceptions(announcement);
            announced = null;
        }
    }

    /** Not for the holder's own process, which would lose its lock by closing the file. */
    public Optional<Endpoint> find() {
        try (FileChannel file = FileChannel.open(announcement)) {
            List<String> lines = new String(Channels.newInputStream(file).readAllBytes(), UTF_8)
                    .lines()
                    .toList();
            return file.tryLock(LOCKED_BYTE, 1, true) == null
                    ? Optional.of(new Endpoint(URI.create(lines.get(0)), lines.size() > 1 ? lines.get(1) : null))
                    : Optional.empty();
        } catch (IOException | OverlappingFileLockException e) {
            return Optional.empty();
        }
    }

    /** Returns whether the request is new: an earlier one has been taken up, or the store has changed hands. */
    public boolean ask(Request request) {
        try {
            Files.createFile(file(request));
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    public boolean isAsked(Request request) {
        return Files.exists(file(request));
    }

    /** Shows those who wait that the holder is seeing to it. */
    public void takeUp(Request request) {
        IOUtils.deleteFilesIgnoringExceptions(file(request));
    }

    private Path file(Request request) {
        return scratch.resolve("please-" + request.name().toLowerCase(Locale.ROOT));
    }

    /** A temporary file is its owner's alone on POSIX systems. On Windows it has its folder's rights. */
    private Path createPrivateFile() throws IOException {
        Path file = Files.createTempFile(scratch, null, null);
        AclFileAttributeView rights = Files.getFileAttributeView(file, AclFileAttributeView.class);
        if (rights != null) {
            rights.setAcl(List.of(AclEntry.newBuilder()
                    .setType(AclEntryType.ALLOW)
                    .setPrincipal(rights.getOwner())
                    .setPermissions(EnumSet.allOf(AclEntryPermission.class))
                    .build()));
        }
        return file;
    }
}

package dev.engram.query;

import dev.engram.index.InvalidInputException;
import dev.engram.ingest.UnavailableException;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response.Status;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Reads requests' bodies within the heap's means. Working on a body takes up to forty times its size, so large ones
 * take turns, and only so many may wait.
 */
@Singleton
final class Bodies {
    static final int LIMIT =
            (int) Math.max(1, Math.min(32, Math.round(Runtime.getRuntime().maxMemory() / (double) (128 << 20)))) << 20;

    /** These are bounded by the number of requests in flight. */
    private static final int SMALL = 16 << 10;

    private static final int PATIENCE_SECONDS = 30;

    private final Semaphore held = new Semaphore(8 * LIMIT);
    private final Semaphore worked = new Semaphore(LIMIT + LIMIT / 2, true);

    <T> T use(HttpHeaders headers, InputStream input, Function<Body, T> work) {
        return use(headers, input, false, work);
    }

    /** The same for a file, which may unpack to the limit however small it is. */
    <T> T usePacked(HttpHeaders headers, InputStream input, Function<Body, T> work) {
        return use(headers, input, true, work);
    }

    private <T> T use(HttpHeaders headers, InputStream input, boolean packed, Function<Body, T> work) {
        MediaType type = headers.getMediaType();
        if (type != null && type.getType().equalsIgnoreCase("multipart")) {
            throw new InvalidInputException(
                    "The body is a multipart form. Send the content alone, as with curl --data-binary @FILE in place of -F.");
        }
        String length = headers.getHeaderString(HttpHeaders.CONTENT_LENGTH);
        int declared = length == null ? LIMIT : checkSize(Long.parseLong(length));
        byte[] start = read(input, SMALL);
        if (start.length == 0) {
            throw new InvalidInputException(packed ? "The file is empty." : "The request needs a JSON body.");
        }
        if (start.length < SMALL && !packed) {
            return work.apply(new Body(start, type));
        }
        return holding(held, declared, 0, () -> {
            byte[] bytes = read(new SequenceInputStream(new ByteArrayInputStream(start), input), LIMIT + 1);
            checkSize(bytes.length);
            return holding(
                    worked, packed ? LIMIT : bytes.length, PATIENCE_SECONDS, () -> work.apply(new Body(bytes, type)));
        });
    }

    private static <T> T holding(Semaphore room, int bytes, int seconds, Supplier<T> work) {
        try {
            if (!room.tryAcquire(bytes, seconds, TimeUnit.SECONDS)) {
                throw new Problem(
                        Status.SERVICE_UNAVAILABLE, "The limit on large bodies in flight is reached. Try again.");
            }
        } catch (InterruptedException e) {
            throw new UnavailableException("This node is stopping.", e);
        }
        try {
            return work.get();
        } finally {
            room.release(bytes);
        }
    }

    private static byte[] read(InputStream input, int most) {
        try {
            return input.readNBytes(most);
        } catch (IOException e) {
            throw new InvalidInputException("The body did not arrive whole: " + e.getMessage());
        }
    }

    private static int checkSize(long size) {
        if (size > LIMIT) {
            throw new Problem(
                    Status.REQUEST_ENTITY_TOO_LARGE,
                    "The body is over the limit of " + (LIMIT >> 20) + " MiB. Send fewer documents at a time.");
        }
        return (int) size;
    }
}

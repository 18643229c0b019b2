package dev.engram.ingest.io;

import dev.engram.index.EngramException;
import dev.engram.index.internal.Internal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.lucene.util.IOUtils;

/** A place for a store that is not to be kept. Closing it removes all that it holds. */
@Internal
public final class TemporaryFolder implements AutoCloseable {
    private final Path path;

    public TemporaryFolder() {
        try {
            path = Files.createTempDirectory("engram-");
        } catch (IOException e) {
            throw new EngramException("Cannot make a temporary folder: " + FileFailure.reason(e), e);
        }
    }

    public Path path() {
        return path;
    }

    @Override
    public void close() {
        try {
            IOUtils.rm(path);
        } catch (IOException e) {
            throw new EngramException("Cannot remove " + path + ": " + FileFailure.reason(e), e);
        }
    }
}

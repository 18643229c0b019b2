package dev.engram.benchmarks;

import dev.engram.index.EngramException;
import dev.engram.ingest.io.FileFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the data sets are. */
public final class DataFolder {
    @Option(
            names = "--data",
            defaultValue = "${env:ENGRAM_DATA}",
            description = "The folder that holds the data sets. ENGRAM_DATA is the default.")
    @Nullable
    Path folder;

    public Path folder() {
        if (folder == null || !Files.isDirectory(folder)) {
            throw new EngramException("Set ENGRAM_DATA, or give --data, to the folder that holds the data sets.");
        }
        return folder;
    }

    public List<String> lines(String file) {
        try {
            return Files.readAllLines(folder().resolve(file));
        } catch (IOException e) {
            throw new EngramException(folder().resolve(file) + ": " + FileFailure.reason(e), e);
        }
    }
}

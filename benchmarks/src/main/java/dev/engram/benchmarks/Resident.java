package dev.engram.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A process's memory, as Linux reports it. */
public final class Resident {
    private Resident() {}

    /** The resident megabytes without mapped files, or NaN where there is no {@code /proc}. */
    public static double megabytes(long pid) {
        return read(pid, "RssAnon:");
    }

    /** With the parts of libraries and other mapped files that it has touched, as {@code top} counts. */
    public static double megabytesWithFiles(long pid) {
        return read(pid, "VmRSS:");
    }

    private static double read(long pid, String field) {
        try (Stream<String> status = Files.lines(Path.of("/proc/" + pid + "/status"))) {
            return status.filter(line -> line.startsWith(field))
                    .mapToDouble(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024.0)
                    .sum();
        } catch (IOException e) {
            return Double.NaN;
        }
    }
}

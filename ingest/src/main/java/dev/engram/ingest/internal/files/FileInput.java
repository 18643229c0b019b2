package dev.engram.ingest.internal.files;

import dev.engram.ingest.io.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.IOUtils;

/** A file's bytes, unpacked if its name ends in .gz, as most of a system's package documentation does. */
final class FileInput {
    private static final String PACKED = ".gz";
    private static final int SAMPLE = 8192;

    private FileInput() {}

    static InputStream open(Path file) throws IOException {
        InputStream input = Files.newInputStream(file);
        try {
            return file.toString().endsWith(PACKED) ? new GZIPInputStream(input, 8192) : input;
        } catch (IOException e) {
            input.close();
            throw e;
        }
    }

    static Bytes bytes(Path file) {
        return () -> open(file);
    }

    static String start(Path file) throws IOException {
        return start(bytes(file));
    }

    /** The first lines, the last of which may be cut short. */
    static String start(Bytes bytes) throws IOException {
        try (InputStream input = bytes.open()) {
            return IOUtils.toString(Bytes.of(input.readNBytes(SAMPLE)).text());
        }
    }

    static String unpackedName(Path file) {
        String name = file.getFileName().toString();
        return name.endsWith(PACKED) ? name.substring(0, name.length() - PACKED.length()) : name;
    }
}

package dev.engram.ingest.internal.files;

import dev.engram.ingest.io.Lines;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;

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

    static byte[] firstBytes(Path file) throws IOException {
        try (InputStream input = open(file)) {
            return input.readNBytes(SAMPLE);
        }
    }

    /** The same as text. */
    static String start(Path file) throws IOException {
        StringWriter start = new StringWriter();
        Lines.decode(new ByteArrayInputStream(firstBytes(file))).transferTo(start);
        return start.toString();
    }

    static String unpackedName(Path file) {
        String name = file.getFileName().toString();
        return name.endsWith(PACKED) ? name.substring(0, name.length() - PACKED.length()) : name;
    }
}

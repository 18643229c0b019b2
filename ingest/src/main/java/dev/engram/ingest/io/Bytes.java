package dev.engram.ingest.io;

import static java.util.Objects.requireNonNullElse;

import dev.engram.index.internal.Internal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import org.mozilla.universalchardet.UniversalDetector;

/** Input that can be read more than once. */
@Internal
public interface Bytes {
    InputStream open() throws IOException;

    static Bytes of(byte[] bytes) {
        return () -> new ByteArrayInputStream(bytes);
    }

    /** As {@link Lines#decode} gives it. The detector is given all the bytes, since a file can be ASCII until its last line. */
    default Reader text() throws IOException {
        try (InputStream sample = open()) {
            return Lines.decode(
                    open(), Charset.forName(requireNonNullElse(UniversalDetector.detectCharset(sample), "UTF-8")));
        }
    }
}

package dev.engram.ingest.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.engram.index.internal.Internal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import org.mozilla.universalchardet.UniversalDetector;

/** Input that can be read more than once. */
@Internal
public interface Bytes {
    InputStream open() throws IOException;

    static Bytes of(byte[] bytes) {
        return () -> new ByteArrayInputStream(bytes);
    }

    /** As {@link Lines#decode} gives it. Detectors take some short UTF-8 for another encoding, so only what is not UTF-8 is put to one. */
    default Reader text() throws IOException {
        try (Reader strict = new InputStreamReader(open(), UTF_8.newDecoder())) {
            strict.transferTo(Writer.nullWriter());
            return Lines.decode(open(), UTF_8);
        } catch (CharacterCodingException other) {
            try (InputStream all = open()) {
                return Lines.decode(
                        open(), Charset.forName(requireNonNullElse(UniversalDetector.detectCharset(all), "UTF-8")));
            }
        }
    }
}

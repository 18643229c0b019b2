package dev.engram.ingest.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.engram.index.Metadata;
import dev.engram.ingest.Format;
import dev.engram.ingest.Notation;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a document was read from: a digest of its contents and format, then the notation that was
 * given for it and the {@linkplain Root#origin origin} of its folder, where there are such, the readers' version, and then the name of its file. */
final class Fingerprint {
    private static final Pattern NOTED = Pattern.compile("[^ ~]*~(?:(DMY|MDY)|null)~(?:(POINT|COMMA)|null)");

    /** Raise it whenever a reader comes to read some file otherwise. Every file is then read again once, and keeps its time. */
    private static final String READERS = "^2";

    private final MessageDigest digest;
    private final String file;

    Fingerprint(String file, Format format) {
        this.file = file;
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
        add(format.name());
    }

    static String fileOf(String fingerprint) {
        return fingerprint.substring(fingerprint.indexOf(' ') + 1);
    }

    static String from(String origin, String fingerprint) {
        return fingerprint.replaceFirst(" ", "@" + origin + READERS + " ");
    }

    /** Whether today's readers read its document. */
    static boolean isCurrent(String fingerprint) {
        return fingerprint.startsWith(READERS, fingerprint.indexOf(' ') - READERS.length());
    }

    static @Nullable String originOf(String fingerprint) {
        int mark = fingerprint.indexOf('@');
        return mark < 0 || mark > fingerprint.indexOf(' ')
                ? null
                : fingerprint.substring(mark + 1, fingerprint.indexOf(' ')).replaceFirst("\\^.*", "");
    }

    /** Without its notation and its origin, as it is compared. */
    static String bare(String fingerprint) {
        return fingerprint.replaceFirst("^([^ ~@]*)[^ ]*", "$1");
    }

    /** Of the contents alone. */
    static String digest(String fingerprint) {
        return fingerprint.replaceFirst("(?s)[ ~@].*", "");
    }

    static String noted(String fingerprint, Notation notation) {
        return notation.equals(Notation.UNSTATED)
                ? fingerprint
                : fingerprint.replaceFirst(" ", "~" + notation.dates() + "~" + notation.decimal() + " ");
    }

    static Notation notationOf(String fingerprint) {
        Matcher noted = NOTED.matcher(fingerprint);
        return noted.lookingAt() ? Notation.parse(noted.group(1), noted.group(2)) : Notation.UNSTATED;
    }

    /** That of the same document with metadata added from outside its file. */
    static String with(String fingerprint, Metadata metadata) {
        return noted(
                new Fingerprint(fileOf(fingerprint), Format.JSONL)
                        .add(bare(fingerprint))
                        .add(metadata.toString())
                        .finish(),
                notationOf(fingerprint));
    }

    Fingerprint add(String text) {
        digest.update(text.getBytes(UTF_8));
        return this;
    }

    void add(InputStream bytes) throws IOException {
        bytes.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
    }

    String finish() {
        return Base64.getEncoder().encodeToString(Arrays.copyOf(digest.digest(), 15)) + " " + file;
    }
}

package dev.engram.ingest.internal.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.engram.index.Document;
import dev.engram.index.DocumentSummary;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Limits;
import dev.engram.index.Metadata;
import dev.engram.ingest.IngestListener;
import dev.engram.ingest.Notation;
import dev.engram.ingest.internal.Part;
import dev.engram.ingest.io.FileFailure;
import dev.engram.ingest.io.TemporaryFolder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;

/** A file that came as bytes, as from a browser. It is read as {@code ingest} would read it, but whole or not at all. */
public final class SentFile implements PartSink, IngestListener {
    private final List<Document> documents = new ArrayList<>();
    private final List<Part> parts = new ArrayList<>();
    private final List<String> notices = new ArrayList<>();
    private final int most;
    private @Nullable String problem;
    private long characters;

    private SentFile(int most) {
        this.most = most;
    }

    /**
     * Reads a file's documents. A column of a table that neither shows its notation nor is settled by the one given is refused.
     *
     * @param name tells its format, and is the id of its document or the start of its lines' ids
     * @param most the most bytes that it may unpack to, and the most characters of text; an office file's markup may take twice that
     * @throws InvalidInputException if any of it cannot be read
     */
    public static List<Document> read(
            String name,
            InputStream content,
            int most,
            Notation notation,
            Metadata metadata,
            Consumer<String> notices) {
        // Only the end of the name reaches the disk, where it tells the format.
        String safe = Limits.checkId(name)
                .replaceFirst("^.*/", "")
                .replaceAll("[^\\w.~$-]", "_")
                .replaceFirst("^\\.*$", "_");
        try (TemporaryFolder folder = new TemporaryFolder()) {
            Path file = folder.path().resolve(safe.substring(Math.max(0, safe.length() - 100)));
            Files.copy(content, file);
            checkUnpackedSize(file, most);
            SentFile sent = new SentFile(most);
            new SourceReader(MetadataSink.around(sent, metadata), sent, null).read(file, name, notation);
            if (sent.problem != null || (sent.documents.isEmpty() && !sent.notices.isEmpty())) {
                String cause = sent.problem == null ? sent.notices.get(0) : sent.problem;
                throw new InvalidInputException(cause.replace(file.toString(), name));
            }
            sent.notices.forEach(notice -> notices.accept(notice.replace(file.toString(), name)));
            return sent.documents;
        } catch (IOException e) {
            throw new InvalidInputException(name + ": " + FileFailure.reason(e));
        }
    }

    /** Whether a document has a file's name for its id, or is one of its lines or messages. */
    public static boolean gave(String name, DocumentSummary document) {
        String fingerprint = document.fingerprint();
        return document.id().equals(name)
                || (fingerprint != null
                        && Fingerprint.fileOf(fingerprint).equals(name)
                        && (document.id().startsWith(name + ":")
                                || document.id().startsWith(name + "#")));
    }

    private static void checkUnpackedSize(Path file, int most) throws IOException {
        long markup = 0;
        try (InputStream unpacked = FileInput.open(file);
                ZipInputStream zip = new ZipInputStream(FileInput.open(file), ISO_8859_1)) {
            for (ZipEntry entry = zip.getNextEntry();
                    entry != null && markup <= 2L * most;
                    entry = zip.getNextEntry()) {
                int size = zip.readNBytes(2 * most + 1).length;
                markup +=
                        entry.getName().matches("(?i).*(?:/media/.*|\\.(?:png|jpe?g|gif))") && size <= most ? 0 : size;
            }
            if (markup > 2L * most || unpacked.readNBytes(most + 1).length > most) {
                throw new IOException(tooLarge(most));
            }
        }
    }

    private static String tooLarge(int most) {
        return "unpacked, it is over the limit of " + (most >> 20) + " MiB for a file that is sent. Use engram ingest.";
    }

    @Override
    public void accept(Part part) {
        characters += part.size();
        if (characters > most) {
            throw new InvalidInputException(tooLarge(most));
        }
        parts.add(part);
        if (part.last()) {
            documents.add(Part.join(parts));
            parts.clear();
        }
    }

    @Override
    public void problem(String message) {
        problem = problem == null ? message : problem;
    }

    @Override
    public void notice(String message) {
        notices.add(message);
    }

    @Override
    public void doubt(String message) {
        problem(message);
    }
}

package dev.engram.ingest.internal.files;

import dev.engram.index.InvalidInputException;
import dev.engram.index.Limits;
import dev.engram.ingest.Format;
import dev.engram.ingest.IngestListener;
import dev.engram.ingest.Notation;
import dev.engram.ingest.RecordMapping;
import dev.engram.ingest.Source;
import dev.engram.ingest.internal.Part;
import dev.engram.ingest.io.FileFailure;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Walks sources in path order, and reads each file by its format. What it cannot read, it reports and goes past. */
public final class SourceReader {
    private final PartSink whole;
    private final IngestListener listener;
    private final @Nullable Path store;
    private final List<Root> roots = new ArrayList<>();
    private final List<String> emptyFolders = new ArrayList<>();
    private final Map<String, Path> files = new HashMap<>();
    private final Set<String> unread = new HashSet<>();
    private long problems;

    /** That of the source that is being read. */
    private Notation notation = Notation.UNSTATED;

    private RecordMapping mapping = RecordMapping.NONE;

    private @Nullable Root root;

    /** For that source. */
    private PartSink sink;

    /** The store's folder is passed over, should it lie in a folder that is read. */
    public SourceReader(PartSink sink, IngestListener listener, @Nullable Path store) {
        this.whole = sink;
        this.sink = sink;
        this.listener = listener;
        this.store = store;
    }

    public void read(Source source) {
        read(source, RecordMapping.NONE, null);
    }

    /** @param only the files to read, or null for all */
    private void read(Source source, RecordMapping records, @Nullable Set<Path> only) {
        mapping = records;
        root = null;
        sink = MetadataSink.around(whole, source.metadata());
        if (source instanceof Source.Changed changed) {
            read(changed.source(), records, changed.files());
        } else if (source instanceof Source.Records mapped) {
            read(mapped.source(), mapped.mapping(), only);
        } else if (source instanceof Source.Piped pipe) {
            readPipe(pipe);
        } else if (source instanceof Source.Given given) {
            given.documents().forEachRemaining(document -> Part.of(document).forEach(sink::accept));
        } else if (source instanceof Source.Stored stored) {
            notation = stored.notation();
            root = Root.of(stored, only);
            roots.add(root);
            visit(stored.path(), root.name(), stored.format());
        }
    }

    /** Reads a file under an id of the caller's. */
    public void read(Path file, String name, Notation given) {
        notation = given;
        visit(file, name, null);
    }

    long problems() {
        return problems;
    }

    List<Root> roots() {
        return roots;
    }

    /** That of the source that is being read, if it is a file or a folder. */
    @Nullable
    Root root() {
        return root;
    }

    List<String> emptyFolders() {
        return emptyFolders;
    }

    /** Whether all that a file of a source now holds has been seen: it was read in full, or has gone. */
    boolean hasRead(String file) {
        for (String name = file; !name.isEmpty(); name = name.substring(0, Math.max(0, name.lastIndexOf('/')))) {
            if (unread.contains(name)) {
                return false;
            }
        }
        return true;
    }

    private void visit(Path path, String name, @Nullable Format format) {
        attempt(path.toString(), name, () -> {
            if (Files.isDirectory(path)) {
                readFolder(path, name, format);
            } else if (root != null && !root.covers(name)) {
                return;
            } else if (!Files.exists(path)) {
                throw new NoSuchFileException(path.toString());
            } else if (format != null && !Files.isRegularFile(path)) {
                try (InputStream input = new FileInputStream(path.toFile())) {
                    readPipe(new Source.Piped(path.toString(), input, format, notation));
                }
            } else {
                FileKind kind = FileKinds.of(path, format);
                if (kind instanceof FileKind.Known known) {
                    readFile(path, name, known.format());
                } else if (kind instanceof FileKind.PassedOver other) {
                    passOver(path, name, other.reason());
                }
            }
        });
    }

    private void readPipe(Source.Piped pipe) {
        root = null;
        attempt(pipe.name(), "", () -> {
            if (pipe.format() == Format.RECORDS) {
                RecordReading.read(pipe, mapping, sink, message -> problem("", message));
            } else {
                PipeReader.read(pipe, sink, message -> problem("", message), listener);
            }
        });
    }

    private void readFolder(Path folder, String name, @Nullable Format format) throws IOException {
        if (store != null && Files.exists(store) && Files.isSameFile(folder, store)) {
            return;
        }
        List<Path> entries;
        try (Stream<Path> listing = Files.list(folder)) {
            entries = listing.sorted().toList();
        }
        if (entries.isEmpty()) {
            emptyFolders.add(name);
        }
        for (Path entry : entries) {
            String entryName = name + "/" + entry.getFileName();
            if (entry.getFileName().toString().startsWith(".")) {
                unread.add(entryName);
            } else if (Files.isRegularFile(entry) || Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                visit(entry, entryName, format);
            } else if (root == null || root.covers(entryName)) {
                passOver(
                        entry,
                        entryName,
                        Files.exists(entry)
                                ? "it is a link to a folder, or is not a file"
                                : "it is a link whose target is missing");
            }
        }
    }

    private void readFile(Path file, String name, Format format) throws IOException {
        Path earlier = files.putIfAbsent(name, file);
        if (earlier != null) {
            if (!Files.isSameFile(earlier, file)) {
                problem(
                        name,
                        file + ": its id, " + name + ", is also that of " + earlier + "; ingest a folder above both");
            }
        } else if (format == Format.RECORDS) {
            RecordReading.read(file, name, mapping, sink, message -> problem(name, message));
        } else if (format == Format.TEXT || Articles.reads(format)) {
            DocumentFile.read(input(file, name), format, sink, listener);
        } else if (format == Format.MAIL) {
            MailFile.read(input(file, name), sink, message -> problem(name, message), listener);
        } else if (format == Format.CHAT) {
            // A file that was sent has no folder of its own.
            Path people = root == null ? null : file.toAbsolutePath().resolveSibling("../users.json");
            ChatFile.read(input(file, name), people, sink, message -> problem(name, message));
        } else {
            LineFile.read(file, name, format, sink, message -> problem(name, message), listener);
        }
    }

    private Input input(Path file, String name) {
        return new Input(FileInput.bytes(file), file.toString(), Limits.checkId(name), name, notation);
    }

    private interface Reading {
        void run() throws IOException;
    }

    private void attempt(String shown, String name, Reading reading) {
        try {
            reading.run();
        } catch (IOException e) {
            problem(name, shown + ": " + FileFailure.reason(e));
        } catch (InvalidInputException e) {
            String message = String.valueOf(e.getMessage());
            problem(name, message.startsWith(shown + ":") ? message : shown + ": " + message);
        }
    }

    private void passOver(Path path, String name, String reason) {
        unread.add(name);
        listener.notice("Passed over " + path + ": " + reason + ".");
    }

    void problem(String name, String message) {
        problems++;
        unread.add(name);
        listener.problem(message);
    }
}

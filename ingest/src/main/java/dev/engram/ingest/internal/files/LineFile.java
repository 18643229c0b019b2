package dev.engram.ingest.internal.files;

import dev.engram.index.Document;
import dev.engram.ingest.Format;
import dev.engram.ingest.IngestListener;
import dev.engram.ingest.internal.Part;
import dev.engram.ingest.io.Lines;
import dev.engram.ingest.json.DocumentJson;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Reads a file that has a document on each line. */
final class LineFile {
    private final String name;
    private final Format format;
    private final PartSink sink;

    private LineFile(String name, Format format, PartSink sink) {
        this.name = name;
        this.format = format;
        this.sink = sink;
    }

    /** A line without an id of its own is called by the name and its number. */
    static void read(
            Path file, String name, Format format, PartSink sink, Consumer<String> problems, IngestListener listener)
            throws IOException {
        LineFile reader = new LineFile(name, format, sink);
        LineFormat lines =
                new LineFormat(format, FileInput.start(file), notice -> listener.notice(file + ": " + notice));
        try (Reader input = FileInput.bytes(file).text()) {
            Lines.forEach(
                    input,
                    file.toString(),
                    problems,
                    (line, number) -> reader.offer(lines.read(line, () -> name + ":" + number), line));
        }
        lines.finish();
    }

    private void offer(List<Document> pieces, String line) {
        if (pieces.isEmpty()) {
            return;
        }
        Document last = pieces.get(pieces.size() - 1);
        // What a line of triples means depends on the header too.
        Fingerprint digest =
                new Fingerprint(name, format).add(line).add(last.facts().toString());
        pieces.subList(0, pieces.size() - 1)
                .forEach(piece -> digest.add(DocumentJson.write(piece).toString()));

        String fingerprint = digest.finish();
        if (sink.wants(last.id(), fingerprint)) {
            Part.forEach(
                    pieces.stream()
                            .map(piece -> piece.withFingerprint(fingerprint))
                            .iterator(),
                    sink::accept);
        }
    }
}

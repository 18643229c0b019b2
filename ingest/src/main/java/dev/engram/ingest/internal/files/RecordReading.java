package dev.engram.ingest.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.engram.index.Document;
import dev.engram.index.InvalidInputException;
import dev.engram.index.internal.facts.TableName;
import dev.engram.ingest.Format;
import dev.engram.ingest.RecordMapping;
import dev.engram.ingest.Source;
import dev.engram.ingest.internal.Part;
import dev.engram.ingest.io.Lines;
import dev.engram.ingest.json.DocumentJson;
import dev.engram.ingest.json.JsonFields;
import dev.engram.ingest.json.RecordJson;
import dev.engram.ingest.json.RecordSeries;
import dev.engram.ingest.json.WholeJson;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads one file or pipe of records. */
final class RecordReading {
    /** So many of a file's records are held back, to see whether the space knows their entities. A pipe cannot wait, and shows one. */
    private static final int SHOWN = 100;

    private final List<RecordJson> first = new ArrayList<>();
    private final RecordMapping mapping;
    private final @Nullable String file;
    private final PartSink sink;
    private @Nullable RecordSeries series;

    private RecordReading(RecordMapping mapping, @Nullable String file, PartSink sink) {
        this.mapping = mapping;
        this.file = file;
        this.sink = sink;
    }

    /** The file may have a record on each line, or be laid out in any other way. */
    static void read(Path file, String name, RecordMapping mapping, PartSink sink, Consumer<String> problems)
            throws IOException {
        RecordReading reading = new RecordReading(mapping, name, sink);
        boolean isWhole = FileInput.start(file)
                .lines()
                .filter(line -> !line.isBlank())
                .limit(1)
                .anyMatch(line -> WholeJson.beginsWith(line.replace("\uFEFF", "")));
        try (Reader input = FileInput.bytes(file).text()) {
            if (isWhole) {
                JsonFields.forEachItem(input, (json, line) -> {
                    try {
                        reading.add(json);
                    } catch (InvalidInputException e) {
                        problems.accept(file + ":" + line + ": " + e.getMessage());
                    }
                });
            } else {
                reading.readLines(input, file.toString(), problems);
            }
        } finally {
            reading.release();
        }
    }

    static void read(Source.Piped pipe, RecordMapping mapping, PartSink sink, Consumer<String> problems)
            throws IOException {
        new RecordReading(mapping, null, sink)
                .readLines(Lines.decode(new PausingInput(pipe.input(), sink::pause), UTF_8), pipe.name(), problems);
    }

    private void readLines(Reader input, String name, Consumer<String> problems) throws IOException {
        Lines.forEach(input, name, problems, (line, number) -> {
            if (!line.isBlank()) {
                JsonFields.items(line).forEach(this::add);
            }
        });
    }

    private void add(JsonNode json) {
        RecordJson record = RecordJson.of(json, mapping);
        if (series != null) {
            write(series, record);
            return;
        }
        // What is wrong with it must be said now, of its own line.
        new RecordSeries("records", "").document(record);
        first.add(record);
        if (file == null || first.size() == SHOWN) {
            release();
        }
    }

    private void release() {
        if (series == null && !first.isEmpty()) {
            String collection = mapping.collection() != null
                    ? mapping.collection()
                    : RecordSeries.collection(first, sink::idsStarting, usualName());
            RecordSeries named = new RecordSeries(collection, file == null ? DocumentJson.newId() : file);
            series = named;
            first.forEach(record -> write(named, record));
        }
    }

    /** The file's name without its numbers, so that orders-2026-01.jsonl and orders-2026-02.jsonl are both of orders. */
    private String usualName() {
        String words = (file == null ? "" : TableName.stem(file))
                .replaceAll("\\P{L}+", "-")
                .replaceAll("^-|-$", "");
        return words.isEmpty() ? "records" : words.substring(0, Math.min(words.length(), 100));
    }

    private void write(RecordSeries named, RecordJson record) {
        if (record.deletes()) {
            sink.delete(named.entityId(record));
            return;
        }
        Document document = named.document(record);
        String fingerprint = file == null
                ? null
                : new Fingerprint(file, Format.RECORDS).add(record.contents()).finish();
        if (fingerprint == null || sink.wants(document.id(), fingerprint)) {
            Part.of(document.withFingerprint(fingerprint)).forEach(sink::accept);
        }
    }
}

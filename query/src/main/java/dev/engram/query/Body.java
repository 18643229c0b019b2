package dev.engram.query;

import dev.engram.index.Document;
import dev.engram.index.InvalidInputException;
import dev.engram.ingest.Notation;
import dev.engram.ingest.json.DocumentJson;
import dev.engram.ingest.json.UnknownFields;
import jakarta.ws.rs.core.MediaType;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A request's whole body. It is JSON unless it is declared a table, since {@code curl -d} declares a form. */
final class Body {

    private static final Set<String> LINES = Set.of("x-ndjson", "ndjson", "jsonl", "jsonlines");

    private static final Set<String> TABLES = Set.of("csv", "tab-separated-values");

    private final byte[] bytes;
    private final boolean lines;
    private final boolean table;
    private final List<String> notices = new ArrayList<>();
    private final UnknownFields unknown = new UnknownFields(notices::add);

    Body(byte[] bytes, @Nullable MediaType type) {
        this.bytes = bytes;
        this.lines = type != null && LINES.contains(type.getSubtype().toLowerCase(Locale.ROOT));
        this.table = type != null && TABLES.contains(type.getSubtype().toLowerCase(Locale.ROOT));
    }

    Document document(String id, Notation notation) {
        return table ? DocumentJson.ofTable(id, text(), notation) : DocumentJson.parse(text(), id, unknown);
    }

    List<Document> documents(Notation notation) {
        if (table) {
            return List.of(document(DocumentJson.newId(), notation));
        }
        try {
            return lines ? DocumentJson.readLines(stream(), unknown) : DocumentJson.parseAll(text(), unknown);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What the writer should know of the documents that have been read from it. */
    List<String> notices() {
        return notices;
    }

    InputStream stream() {
        return new ByteArrayInputStream(bytes);
    }

    String text() {
        try {
            return StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
        } catch (CharacterCodingException e) {
            throw new InvalidInputException("The body is not UTF-8.");
        }
    }
}

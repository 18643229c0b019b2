package dev.engram.ingest.internal.files;

import com.fasterxml.jackson.databind.JsonNode;
import dev.engram.index.Document;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Tuple;
import dev.engram.ingest.Format;
import dev.engram.ingest.internal.Piece;
import dev.engram.ingest.json.DocumentJson;
import dev.engram.ingest.json.JsonFields;
import dev.engram.ingest.json.UnknownFields;
import dev.engram.ingest.json.WholeJson;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Reads one input in a format in which each line stands alone, but for the {@linkplain Piece pieces} of a large table. */
final class LineFormat {

    private final Format format;
    private final TripleLines triples;
    private final UnknownFields unknown;
    private final List<Document> pieces = new ArrayList<>();

    /** The id of a document that lacked a piece, or else empty. */
    private String broken = "";

    private boolean begun;
    private boolean isWholeJson;

    /** @param start the input's first lines, if they can be read ahead */
    LineFormat(Format format, String start, Consumer<String> notices) {
        this.unknown = new UnknownFields(notices);
        this.format = format;
        this.triples = new TripleLines(start);
    }

    /** The document that a line holds or completes, in its pieces, of which most have one. None if there is nothing to store. */
    List<Document> read(String line, Supplier<String> id) {
        if (line.isBlank() || isWholeJson) {
            return List.of();
        }
        if (format != Format.JSONL) {
            Tuple fact = triples.read(line);
            return fact == null
                    ? List.of()
                    : List.of(new Document(id.get(), null, "", null, null, null, List.of(fact)));
        }
        isWholeJson = !begun && WholeJson.beginsWith(line);
        begun = true;
        if (isWholeJson) {
            throw WholeJson.refusal();
        }
        JsonNode json = JsonFields.parse(line).object();
        Document document = DocumentJson.read(json, id, unknown);
        Piece piece = Piece.of(json);
        return piece == null ? List.of(document) : gather(piece, document.withId(piece.id()));
    }

    /** Throws {@link InvalidInputException} if a document's pieces have not all come. */
    void finish() {
        if (!broken.isEmpty() || !pieces.isEmpty()) {
            throw new InvalidInputException(
                    "a piece of \"" + (broken.isEmpty() ? pieces.get(0).id() : broken)
                            + "\" is missing, so none of it was stored; the export may have been cut short");
        }
    }

    private List<Document> gather(Piece piece, Document document) {
        if (!pieces.isEmpty() && (piece.number() == 1 || !pieces.get(0).id().equals(piece.id()))) {
            broken = pieces.get(0).id();
            pieces.clear();
        }
        if (piece.number() != pieces.size() + 1) {
            broken = piece.id();
            pieces.clear();
            return List.of();
        }
        pieces.add(document);
        List<Document> whole = piece.last() ? List.copyOf(pieces) : List.of();
        if (piece.last()) {
            pieces.clear();
        }
        return whole;
    }
}

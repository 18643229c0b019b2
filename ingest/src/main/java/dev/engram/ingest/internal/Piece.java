package dev.engram.ingest.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.engram.index.Limits;
import org.jspecify.annotations.Nullable;

/**
 * Marks a line of an export as a piece of a document with tables, which {@code ingest} joins again: a table that
 * stayed in pieces would give the wrong sums. Any other reader takes each piece as a document of its own.
 *
 * @param id that of the whole document
 * @param number from 1
 */
public record Piece(String id, int number, boolean last) {
    public static final String FIELD = "engram_piece";

    public static @Nullable Piece of(JsonNode line) {
        JsonNode piece = line.path(FIELD);
        return piece.isObject()
                ? new Piece(
                        Limits.checkId(piece.path("of").asText()),
                        piece.path("number").asInt(),
                        piece.path("last").asBoolean())
                : null;
    }

    public void mark(ObjectNode line) {
        line.putObject(FIELD).put("of", id).put("number", number).put("last", last);
    }
}

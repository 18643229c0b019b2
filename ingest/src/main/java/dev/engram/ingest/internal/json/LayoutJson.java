package dev.engram.ingest.internal.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.engram.index.Fact;
import dev.engram.index.InvalidInputException;
import dev.engram.index.internal.facts.Sentence;
import dev.engram.index.internal.facts.TableRow;
import java.util.List;

/**
 * Writes or reads one document's sentences, in order, each as [start, end, heading, wording]. A table's row has an
 * object after those. That leaves out its columns if they are the last row's, and its cells if its text has them.
 */
public final class LayoutJson {
    private final String text;
    private List<String> columns = List.of();

    public LayoutJson(String text) {
        this.text = text;
    }

    /** Returns the sentence's array, for its facts to be added to. */
    public ArrayNode write(Sentence sentence, ArrayNode sentences) {
        ArrayNode json = sentences
                .addArray()
                .add(sentence.start())
                .add(sentence.end())
                .add(sentence.heading())
                .add(sentence.wording());
        TableRow row = sentence.row();
        if (row != null) {
            ObjectNode own = json.addObject().put("table", row.table()).put("row", row.number());
            if (!row.columns().equals(columns)) {
                columns = row.columns();
                columns.forEach(own.putArray("columns")::add);
            }
            if (!row.cells().equals(TableRow.split(text.substring(sentence.start(), sentence.end())))) {
                row.cells().forEach(own.putArray("cells")::add);
            }
        }
        return json;
    }

    public Sentence read(JsonNode json, List<Fact> facts) {
        int start = json.path(0).asInt();
        int end = json.path(1).asInt();
        JsonNode own = json.path(4);
        if (!own.isObject()) {
            return new Sentence(
                    start, end, facts, json.path(2).textValue(), json.path(3).textValue());
        }
        if (start < 0 || end < start || end > text.length()) {
            throw new InvalidInputException("The row from " + start + " to " + end + " is out of place in its text");
        }
        columns = own.has("columns")
                ? List.copyOf(JsonFields.labels(own.get("columns"), "A row's columns must be a list of names"))
                : columns;
        List<String> cells = own.has("cells")
                ? JsonFields.labels(own.get("cells"), "A row's cells must be a list of strings")
                : TableRow.split(text.substring(start, end));
        TableRow row = new TableRow(own.path("table").asInt(), own.path("row").asInt(), columns, cells);
        return new Sentence(start, end, List.of(), json.path(2).textValue(), "", row);
    }
}

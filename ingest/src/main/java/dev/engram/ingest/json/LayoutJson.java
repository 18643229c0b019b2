package dev.engram.ingest.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.engram.index.Fact;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Times;
import dev.engram.index.internal.Internal;
import dev.engram.index.internal.facts.Attribution;
import dev.engram.index.internal.facts.EntityVersion;
import dev.engram.index.internal.facts.Sentence;
import dev.engram.index.internal.facts.TableRow;
import dev.engram.index.internal.passages.Vector;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes or reads one document's sentences, in order, each as [start, end, heading, wording]. A sentence with several
 * headings, a time, a speaker, a location or a vector has an object of those in the heading's place. A table's row has an object after the
 * wording. That leaves out its columns if they are the last row's, and its cells if its text has them. A record's also names its entity.
 */
@Internal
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
                .add(heading(sentence))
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
            EntityVersion version = row.version();
            if (version != null) {
                own.put("collection", version.collection())
                        .put("entity", version.entity())
                        .put("whole", version.whole());
                own.withArray("cells");
            }
        }
        return json;
    }

    private static JsonNode heading(Sentence sentence) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        if (sentence.headings().size() < 2
                && sentence.time() == null
                && sentence.attribution().equals(Attribution.NONE)
                && sentence.vector() == null) {
            return sentence.headings().isEmpty()
                    ? nodes.nullNode()
                    : nodes.textNode(sentence.headings().get(0));
        }
        ObjectNode json = nodes.objectNode();
        if (!sentence.headings().isEmpty()) {
            sentence.headings().forEach(json.putArray("headings")::add);
        }
        if (sentence.time() != null) {
            json.put("time", Times.ofMicros(sentence.time()).toString());
        }
        if (sentence.attribution().speaker() != null) {
            json.put("speaker", sentence.attribution().speaker());
        }
        if (sentence.attribution().location() != null) {
            json.put("location", sentence.attribution().location());
        }
        if (sentence.vector() != null) {
            json.put(
                    "vector",
                    Base64.getEncoder().encodeToString(sentence.vector().bytes()));
        }
        return json;
    }

    /** Only an encoder's vectors are trusted, so this leaves them out. */
    public Sentence read(JsonNode json, List<Fact> facts) {
        JsonNode above = json.path(2);
        List<String> headings = above.has("headings")
                ? JsonFields.labels(above.get("headings"), "A sentence's headings must be a list of strings")
                : Stream.ofNullable(above.textValue()).toList();
        Long time = above.has("time")
                ? Long.valueOf(Times.micros(Times.parse(above.get("time").asText())))
                : null;
        Attribution attribution = new Attribution(
                above.path("speaker").textValue(), above.path("location").textValue());
        int start = json.path(0).asInt();
        int end = json.path(1).asInt();
        JsonNode own = json.path(4);
        if (!own.isObject()) {
            return new Sentence(start, end, facts, headings, json.path(3).textValue(), null, time, attribution, null);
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
        TableRow row = new TableRow(
                own.path("table").asInt(),
                own.path("row").asInt(),
                columns,
                cells,
                own.has("entity")
                        ? new EntityVersion(
                                own.path("collection").asText(),
                                own.get("entity").asText(),
                                own.path("whole").asBoolean())
                        : null);
        return new Sentence(start, end, List.of(), headings, "", row, time, attribution, null);
    }

    /** That of a sentence as an encoder wrote it. */
    public static @Nullable Vector vector(JsonNode json) {
        String levels = json.path(2).path("vector").textValue();
        return levels == null ? null : Vector.of(Base64.getDecoder().decode(levels));
    }
}

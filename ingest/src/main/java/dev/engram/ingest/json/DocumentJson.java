package dev.engram.ingest.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.engram.index.Document;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Metadata;
import dev.engram.index.Times;
import dev.engram.index.Tuple;
import dev.engram.index.internal.Internal;
import dev.engram.index.internal.facts.Sentence;
import dev.engram.ingest.Notation;
import dev.engram.ingest.internal.Part;
import dev.engram.ingest.internal.Piece;
import dev.engram.ingest.internal.tables.Delimited;
import dev.engram.ingest.internal.tables.Tabulation;
import dev.engram.ingest.internal.text.Allowance;
import dev.engram.ingest.internal.text.Article;
import dev.engram.ingest.internal.text.SentenceSplitter;
import dev.engram.ingest.io.Lines;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The JSON form of a document, for files, HTTP and Kafka. Fields that Engram does not know are passed over, with a
 * notice. Whatever is
 * malformed is an {@link InvalidInputException} that names the cause.
 */
@Internal
public final class DocumentJson {
    private static final String FACTS_FORM = "\"facts\" must be a list of [subject, relation, object] lists";

    private static final String LAYOUT = "engram_layout";
    private static final String FINGERPRINT = "engram_fingerprint";

    private static final Set<String> FIELDS = Set.of(
            "id",
            "title",
            "text",
            "time",
            "context",
            "speaker",
            "thread",
            "metadata",
            "facts",
            LAYOUT,
            FINGERPRINT,
            Piece.FIELD);
    private static final Set<String> TRIPLE = Set.of("subject", "relation", "object");

    private DocumentJson() {}

    /** An id for a document that came without one. */
    public static String newId() {
        return UUID.randomUUID().toString();
    }

    /** One document. It gets the given id only if it has none of its own. */
    public static Document parse(String json, Supplier<String> defaultId, UnknownFields unknown) {
        return read(JsonFields.parse(json).object(), defaultId, unknown);
    }

    /** Whether JSON has what a document needs. A "table" of one line is only a name. */
    public static boolean isDocument(JsonNode json) {
        JsonFields fields = new JsonFields(json);
        return fields.has("text")
                || fields.has("facts")
                || TRIPLE.stream().allMatch(fields::has)
                || json.path("table").isArray()
                || json.path("table").asText().lines().count() > 1;
    }

    /** As {@link #parse}, for JSON that is already parsed. */
    public static Document read(JsonNode json, Supplier<String> defaultId, UnknownFields unknown) {
        JsonFields fields = new JsonFields(json);
        boolean isTriple = !fields.has("text") && !fields.has("facts") && !TableJson.isIn(fields);
        if (isTriple && !TRIPLE.stream().allMatch(fields::has)) {
            throw new InvalidInputException(
                    "a document needs \"text\" or \"facts\", or a \"table\", or else \"subject\", \"relation\" and \"object\"");
        }
        String id = fields.label("id");
        String text = fields.text("text");
        Instant time = fields.time("time");
        Document document = new Document(
                id == null ? defaultId.get() : id,
                fields.label("title"),
                text == null ? "" : text,
                time == null ? null : Times.micros(time),
                fields.text("context"),
                fields.text("speaker"),
                fields.label("thread"),
                fields.has("metadata") ? Metadata.ofJson(json.get("metadata")) : Metadata.NONE,
                isTriple ? List.of(triple(fields)) : fields.has("facts") ? facts(json.get("facts")) : List.of(),
                fields.has(LAYOUT) ? layout(json.get(LAYOUT), text == null ? "" : text) : null,
                fields.text(FINGERPRINT));
        Set<String> more = isTriple ? TRIPLE : TableJson.isIn(fields) ? TableJson.FIELDS : Set.of();
        json.propertyStream()
                .map(Map.Entry::getKey)
                .filter(name -> fields.has(name) && !FIELDS.contains(name) && !more.contains(name))
                .forEach(unknown::tell);
        return TableJson.isIn(fields) ? withTable(document, TableJson.read(fields)) : document;
    }

    /** A document that is one table, from the text of a CSV or TSV file. */
    public static Document ofTable(String id, String csv, Notation notation) {
        return withTable(Document.of(id, ""), Delimited.read(csv, Tabulation.strict(notation)));
    }

    /** The table follows the text. */
    private static Document withTable(Document document, Article table) {
        Document rows = new Document(document.id(), table.title(), table.text(), null, null, null, List.of());
        Document text = document.text().isEmpty()
                ? document
                : document.withContents(document.text() + "\n\n", document.facts());
        Document both = Part.join(Stream.concat(Part.of(text).stream(), Part.of(rows, table.sentences()).stream())
                .toList());
        return new Document(
                document.id(),
                document.title() == null ? table.title() : document.title(),
                both.text(),
                document.time(),
                document.context(),
                document.speaker(),
                document.thread(),
                document.metadata(),
                document.facts(),
                both.layout(),
                document.fingerprint());
    }

    /** One document whose id is given apart from it, as by a path or a key. That id wins over its own. */
    public static Document parse(String json, String id, UnknownFields unknown) {
        return read(((ObjectNode) JsonFields.parse(json).object()).put("id", id), () -> id, unknown);
    }

    /** Documents and lists of them, one after another, each with a {@linkplain #newId new id} if it has none. */
    public static List<Document> parseAll(String text, UnknownFields unknown) {
        List<JsonNode> items = JsonFields.items(text);
        if (items.size() == 1) {
            return List.of(read(items.get(0), DocumentJson::newId, unknown));
        }
        List<Document> documents = new ArrayList<>();
        Allowance allowance = new Allowance();
        for (JsonNode item : items) {
            try {
                documents.add(kept(read(item, DocumentJson::newId, unknown), allowance));
            } catch (InvalidInputException e) {
                throw new InvalidInputException("document " + (documents.size() + 1) + ": " + e.getMessage());
            }
        }
        return documents;
    }

    /** A document a line, each with a {@linkplain #newId new id} if it has none. One malformed line refuses all. */
    public static List<Document> readLines(InputStream input, UnknownFields unknown) throws IOException {
        List<Document> documents = new ArrayList<>();
        Allowance allowance = new Allowance();
        Lines lines = new Lines(input);
        while (lines.advance()) {
            try {
                String line = lines.text();
                if (!line.isBlank()) {
                    documents.add(kept(parse(line, DocumentJson::newId, unknown), allowance));
                }
            } catch (InvalidInputException e) {
                throw new InvalidInputException("line " + lines.number() + ": " + e.getMessage());
            }
        }
        return documents;
    }

    /** A table's short rows are filled up, so a small body can hold very much text. */
    private static Document kept(Document document, Allowance allowance) {
        allowance.spend((long) Allowance.CHARACTER * document.text().length());
        return document;
    }

    /** The form that {@link #read} gives back as the same document. */
    public static ObjectNode write(Document document) {
        ObjectNode json = JsonNodeFactory.instance.objectNode().put("id", document.id());
        if (document.title() != null) {
            json.put("title", document.title());
        }
        json.put("text", document.text());
        if (document.time() != null) {
            json.put("time", Times.ofMicros(document.time()).toString());
        }
        if (document.context() != null) {
            json.put("context", document.context());
        }
        if (document.speaker() != null) {
            json.put("speaker", document.speaker());
        }
        if (document.thread() != null) {
            json.put("thread", document.thread());
        }
        if (!document.metadata().isEmpty()) {
            json.set("metadata", document.metadata().toJson());
        }
        if (!document.facts().isEmpty()) {
            ArrayNode facts = json.putArray("facts");
            for (Tuple fact : document.facts()) {
                facts.addArray()
                        .add(fact.subject().text())
                        .add(fact.relation().text())
                        .add(fact.object().text());
            }
        }
        if (document.fingerprint() != null) {
            json.put(FINGERPRINT, document.fingerprint());
        }
        if (document.layout() != null) {
            ArrayNode layout = json.putArray(LAYOUT);
            LayoutJson sentences = new LayoutJson(document.text());
            document.layout().forEach(sentence -> sentences.write(sentence, layout));
        }
        return json;
    }

    private static Tuple triple(JsonFields fields) {
        UnaryOperator<String> symbol = name -> Objects.toString(fields.label(name), "");
        return Tuple.of(symbol.apply("subject"), symbol.apply("relation"), symbol.apply("object"));
    }

    private static List<Tuple> facts(JsonNode list) {
        if (!list.isArray()) {
            throw new InvalidInputException(FACTS_FORM);
        }
        List<Tuple> facts = new ArrayList<>();
        for (JsonNode fact : list) {
            List<String> symbols = JsonFields.labels(fact, FACTS_FORM);
            if (symbols.size() != 3) {
                throw new InvalidInputException(FACTS_FORM);
            }
            facts.add(Tuple.of(symbols.get(0), symbols.get(1), symbols.get(2)));
        }
        return facts;
    }

    /** The encoders' time grows faster than a sentence's length, so a layout cannot lift the limit on that. */
    private static List<Sentence> layout(JsonNode rows, String text) {
        LayoutJson sentences = new LayoutJson(text);
        List<Sentence> layout = new ArrayList<>();
        for (JsonNode row : rows.isArray() ? rows : List.of(rows)) {
            String wording = row.path(3).textValue();
            if (!row.path(0).isInt()
                    || !row.path(1).isInt()
                    || (wording == null ? row.get(1).intValue() - row.get(0).intValue() : wording.length())
                            > 2 * SentenceSplitter.MAX_LENGTH) {
                throw new InvalidInputException("\"" + LAYOUT + "\" is not as export wrote it. Take it out, and the"
                        + " sentences will be found in the text.");
            }
            layout.add(sentences.read(row, List.of()));
        }
        return layout;
    }
}

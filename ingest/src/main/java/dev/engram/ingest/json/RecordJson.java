package dev.engram.ingest.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.engram.index.Document;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Limits;
import dev.engram.index.Metadata;
import dev.engram.index.Times;
import dev.engram.index.internal.Internal;
import dev.engram.index.internal.facts.Attribution;
import dev.engram.index.internal.facts.EntityVersion;
import dev.engram.index.internal.facts.Sentence;
import dev.engram.index.internal.facts.TableRow;
import dev.engram.ingest.RecordMapping;
import dev.engram.ingest.internal.text.Span;
import dev.engram.ingest.internal.text.TextLayout;
import dev.engram.machine.internal.networks.Sha256;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One JSON object as a version of an entity. Whatever does not fit is an {@link InvalidInputException} that names the cause. */
@Internal
public final class RecordJson {
    private static final int DEEPEST = 16;
    private static final int MOST_VALUES = 2000;
    private static final int MOST_CHARACTERS = 1 << 20;

    /** A number with an exponent is written out, unless that is larger than this. */
    private static final int MOST_ZEROS = 30;

    /** A text of so many words is also read as prose. */
    private static final int PROSE_WORDS = 6;

    private final Envelope envelope;
    private final RecordMapping mapping;
    private final String entity;
    private final @Nullable Instant time;
    private final List<String> fields = new ArrayList<>();
    private final List<String> values = new ArrayList<>();
    private boolean whole;
    private boolean hasKey;
    private int characters;

    /**
     * Reads a record, and takes over its JSON.
     *
     * @param key gives the entity if neither the mapping nor the envelope does
     */
    public RecordJson(Envelope envelope, RecordMapping mapping, Supplier<String> key) {
        this.envelope = envelope;
        this.mapping = mapping;
        this.whole = mapping.snapshots();
        String pointer = mapping.entityFrom();
        this.entity = pointer != null ? required(pointer) : envelope.subject() != null ? envelope.subject() : key.get();
        JsonNode stated = mapping.timeFrom() == null ? null : envelope.at(mapping.timeFrom());
        this.time = stated == null || stated.isMissingNode()
                ? envelope.time()
                : Times.parse(stated.isValueNode() ? text(stated) : "{…}");
        mapping.omitted().forEach(envelope::omit);
        if (!envelope.deletes()) {
            envelope.body().forEachEntry((name, value) -> add(name.isBlank() ? "_" : name, value, 1));
        }
    }

    /** For records that come without keys. */
    public static RecordJson of(JsonNode json, RecordMapping mapping) {
        return new RecordJson(Envelope.open(new JsonFields(json).object()), mapping, () -> {
            throw new InvalidInputException(
                    "nothing says which entity it is of; give a pointer to its key, as --entity-from /id");
        });
    }

    public String entity() {
        return entity;
    }

    public @Nullable Instant time() {
        return time;
    }

    /** Whether it says that its entity is gone. */
    public boolean deletes() {
        return envelope.deletes();
    }

    /** All that it says, for telling it from other records. */
    public String contents() {
        return time + " " + whole + " " + fields + " " + values + " " + metadata();
    }

    /**
     * The document that stores it: a row of its fields, and its long texts as prose.
     *
     * @param place tells it from the entity's other versions; one of the same place replaces it
     */
    public Document document(String collection, String place) {
        EntityVersion version = new EntityVersion(collection, entity, whole);
        StringBuilder text = new StringBuilder(entity);
        Map<String, List<String>> shown = new LinkedHashMap<>();
        List<Integer> prose = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            if (isProse(values.get(i))) {
                prose.add(i);
            } else if (!values.get(i).isEmpty()) {
                shown.computeIfAbsent(fields.get(i), first -> new ArrayList<>(1))
                        .add(values.get(i));
            }
        }
        shown.forEach((field, items) ->
                text.append(TableRow.GAP).append(field).append(": ").append(String.join(", ", items)));
        List<Sentence> layout = new ArrayList<>();
        List<String> cells = values.stream()
                .map(value -> value.length() > Limits.SYMBOL ? "…" : value)
                .toList();
        layout.add(new Sentence(
                0,
                text.length(),
                List.of(),
                List.of(),
                "",
                new TableRow(1, 1, fields, cells, version),
                null,
                Attribution.NONE,
                null));
        for (int i : prose) {
            int start = text.append("\n\n").length();
            text.append(values.get(i));
            for (Span span : TextLayout.read(values.get(i)).sentences()) {
                layout.add(new Sentence(
                        start + span.start(), start + span.end(), List.of(), fields.get(i), span.wording()));
            }
        }
        String tag = HexFormat.of().formatHex(Sha256.start().digest(place.getBytes(UTF_8)), 0, EntityVersion.TAG / 2);
        return new Document(
                EntityVersion.prefix(version.entityId()) + tag,
                entity,
                text.toString(),
                time == null ? null : Times.micros(time),
                null,
                null,
                null,
                metadata(),
                List.of(),
                layout,
                null);
    }

    private Metadata metadata() {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        for (String pointer : mapping.metadataFrom()) {
            JsonNode value = envelope.at(pointer);
            if (!value.isMissingNode()) {
                json.set(JsonPointer.compile(pointer).last().getMatchingProperty(), value);
            }
        }
        return json.isEmpty() ? Metadata.NONE : Metadata.ofJson(json);
    }

    private void add(String path, JsonNode value, int depth) {
        if (depth > DEEPEST) {
            throw new InvalidInputException("it is nested more than " + DEEPEST + " levels deep");
        }
        if (value.isObject()) {
            value.forEachEntry((name, inner) -> add(path + "." + name, inner, depth + 1));
        } else if (value.isArray()) {
            // A list replaces the one before it, with whatever fields its items had.
            if (value.isEmpty() || value.valueStream().anyMatch(JsonNode::isContainerNode)) {
                put(path, "");
            }
            value.forEach(item -> add(path, item, depth + 1));
        } else if (Envelope.UNCHANGED.equals(value.textValue())) {
            whole = false;
        } else if (!hasKey && isKey(path, value)) {
            hasKey = true;
        } else {
            put(path, value.isNull() ? "" : text(value).strip());
        }
    }

    /** The key is the subject of every fact, and so no field. Another field can have the same number by chance. */
    private boolean isKey(String path, JsonNode value) {
        String pointer = mapping.entityFrom();
        return value.asText().equals(entity)
                && (pointer != null
                        ? pointer.endsWith("/" + path.replace('.', '/'))
                        : path.matches("(?i).*id") || entity.chars().anyMatch(Character::isLetter));
    }

    private void put(String path, String value) {
        characters += path.length() + value.length();
        if (fields.size() == MOST_VALUES || characters > MOST_CHARACTERS) {
            throw new InvalidInputException(String.format(
                    Locale.ROOT,
                    "it is past the limit of a record: %,d values, and %,d characters",
                    MOST_VALUES,
                    MOST_CHARACTERS));
        }
        fields.add(path);
        values.add(value);
    }

    private String required(String pointer) {
        JsonNode found = envelope.at(pointer);
        if (!found.isTextual() && !found.isNumber()) {
            throw new InvalidInputException("it has no string or number at " + pointer + " to name its entity");
        }
        return text(found);
    }

    private static String text(JsonNode value) {
        BigDecimal number = value.isFloatingPointNumber() && Double.isFinite(value.doubleValue())
                ? new BigDecimal(value.asText())
                : null;
        return number != null && Math.abs((long) number.scale()) <= MOST_ZEROS
                ? number.toPlainString()
                : value.asText();
    }

    private static boolean isProse(String value) {
        return value.chars().filter(Character::isWhitespace).limit(PROSE_WORDS).count() >= PROSE_WORDS - 1;
    }
}

package dev.engram.index;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.engram.index.internal.Internal;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object that a writer attaches to a document. It comes back as it was given, and a {@link Filter} can ask for its
 * values. Making one throws {@link InvalidInputException} past 16,384 characters or 256 values.
 */
public final class Metadata {
    /** The empty object. */
    public static final Metadata NONE = new Metadata("{}");

    private static final int CHARACTERS = 16 << 10;
    private static final int VALUES = 256;

    private final String json;

    /** Loaded only where a document has metadata. */
    private static final class Json {
        static final ObjectMapper MAPPER = JsonMapper.builder()
                .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
                .build();
    }

    private Metadata(String json) {
        this.json = json;
    }

    /** The values are strings, numbers, booleans, nulls, and lists and maps of those. */
    public static Metadata of(Map<String, ?> values) {
        return ofJson(Json.MAPPER.valueToTree(values));
    }

    /** From pairs such as {@code team=atlas}, whose values are strings. A key that is repeated gets a list. */
    @Internal
    public static Metadata ofPairs(List<String> pairs) {
        Map<String, List<String>> values = new LinkedHashMap<>();
        for (String pair : pairs) {
            int mark = pair.indexOf('=');
            if (mark < 1) {
                throw new InvalidInputException("Metadata is written key=value, as in team=atlas.");
            }
            values.computeIfAbsent(pair.substring(0, mark), key -> new ArrayList<>())
                    .add(pair.substring(mark + 1));
        }
        Map<String, Object> object = new LinkedHashMap<>();
        values.forEach((key, list) -> object.put(key, list.size() == 1 ? list.get(0) : list));
        return pairs.isEmpty() ? NONE : of(object);
    }

    @Internal
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Metadata ofJson(JsonNode object) {
        if (!object.isObject()) {
            throw new InvalidInputException("\"metadata\" must be an object, such as {\"team\": \"atlas\"}");
        }
        Metadata metadata = new Metadata(object.toString());
        Limits.checkText("\"metadata\"", metadata.json, CHARACTERS);
        if (metadata.labels().size() > VALUES) {
            throw new InvalidInputException("\"metadata\" has more than " + VALUES + " values");
        }
        return metadata;
    }

    /** From what {@link #toString} gave, which is not checked again. */
    @Internal
    public static Metadata stored(String json) {
        return new Metadata(json);
    }

    public boolean isEmpty() {
        return equals(NONE);
    }

    /** A new map with the keys in their given order. A number with a fraction is a {@link java.math.BigDecimal}. */
    public Map<String, @Nullable Object> asMap() {
        return Json.MAPPER.convertValue(toJson(), new TypeReference<LinkedHashMap<String, @Nullable Object>>() {});
    }

    /** With the other's keys too, which win over its own. */
    public Metadata plus(Metadata other) {
        return other.isEmpty() ? this : ofJson(toJson().setAll(other.toJson()));
    }

    @Internal
    @JsonValue
    public ObjectNode toJson() {
        try {
            return (ObjectNode) Json.MAPPER.readTree(json);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What filters match: {@code key=value} for each value, and each item of a list. Nested keys are joined by dots. */
    @Internal
    public SortedSet<String> labels() {
        SortedSet<String> labels = new TreeSet<>();
        if (!isEmpty()) {
            toJson().forEachEntry((key, value) -> addLabels(key, value, labels));
        }
        return labels;
    }

    private static void addLabels(String key, JsonNode value, Set<String> labels) {
        if (value.isObject()) {
            value.forEachEntry((inner, held) -> addLabels(key + "." + inner, held, labels));
        } else if (value.isArray()) {
            value.forEach(item -> addLabels(key, item, labels));
        } else {
            labels.add(key + "=" + value.asText());
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Metadata metadata && json.equals(metadata.json);
    }

    @Override
    public int hashCode() {
        return json.hashCode();
    }

    /** As JSON. */
    @Override
    public String toString() {
        return json;
    }
}

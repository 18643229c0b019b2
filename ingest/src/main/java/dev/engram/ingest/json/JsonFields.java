package dev.engram.ingest.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Times;
import dev.engram.index.internal.Internal;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** The fields of a user's JSON object. A null counts as absent; a field of the wrong kind is refused by name. */
@Internal
public record JsonFields(JsonNode object) {
    private static final int DEEPEST = 200;

    private static final ObjectMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(DEEPEST)
                            .build())
                    .build())
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    public JsonFields {
        if (!object.isObject()) {
            throw new InvalidInputException("expected a JSON object, in { and }");
        }
    }

    public static JsonFields parse(String json) {
        try {
            return new JsonFields(MAPPER.reader()
                    .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(withoutByteOrderMark(json)));
        } catch (JsonProcessingException e) {
            throw malformed(e);
        }
    }

    /** The values of a text that holds one or more, with each list's items in its place. */
    public static List<JsonNode> items(String json) {
        List<JsonNode> items = new ArrayList<>();
        try (JsonParser parser = MAPPER.createParser(withoutByteOrderMark(json))) {
            if (parser.nextToken() == null) {
                throw new InvalidInputException("expected a JSON object, and got nothing");
            }
            do {
                JsonNode value = MAPPER.readTree(parser);
                (value.isArray() ? value : List.of(value)).forEach(items::add);
            } while (parser.nextToken() != null);
        } catch (JsonProcessingException e) {
            throw malformed(e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return items;
    }

    /** The same for a text of any length, one value at a time, each with the number of its line. */
    public static void forEachItem(Reader json, ObjLongConsumer<JsonNode> visitor) throws IOException {
        try (JsonParser parser = MAPPER.createParser(json)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token != JsonToken.START_ARRAY && token != JsonToken.END_ARRAY) {
                    long line = parser.currentTokenLocation().getLineNr();
                    visitor.accept(MAPPER.readTree(parser), line);
                }
            }
        } catch (JsonProcessingException e) {
            throw malformed(e);
        }
    }

    private static String withoutByteOrderMark(String json) {
        return json.startsWith("\uFEFF") ? json.substring(1) : json;
    }

    /** Jackson's reason, without the remarks in brackets that speak of its own settings. */
    private static InvalidInputException malformed(JsonProcessingException failure) {
        if (failure instanceof StreamConstraintsException) {
            return new InvalidInputException(
                    "the JSON is past a limit: " + failure.getOriginalMessage().replaceFirst(", from `.*`", ""));
        }
        String reason = failure.getOriginalMessage()
                .replaceFirst(
                        "(?s)( \\(start marker| \\(for \\w+ starting| \\(bound as|: maybe a \\(non-standard|: enable `).*",
                        "");
        JsonLocation place = failure.getLocation();
        String line = place == null || place.getLineNr() <= 1 ? "" : "line " + place.getLineNr() + ", ";
        String where = place == null ? "" : " at " + line + "column " + place.getColumnNr();
        return new InvalidInputException("malformed JSON" + where + ": " + reason);
    }

    /** The same, if it has no other fields. For a request that a misspelt field would widen. */
    public JsonFields only(String subject, List<String> names) {
        for (Map.Entry<String, JsonNode> field : object.properties()) {
            if (!names.contains(field.getKey())) {
                throw new InvalidInputException(subject + " has no field \"" + field.getKey() + "\". It takes "
                        + String.join(", ", names) + ".");
            }
        }
        return this;
    }

    public boolean has(String name) {
        return object.hasNonNull(name);
    }

    public @Nullable String text(String name) {
        if (has(name) && !object.get(name).isTextual()) {
            throw new InvalidInputException("\"" + name + "\" must be a string");
        }
        return object.path(name).textValue();
    }

    /** A string that is there, and not blank. */
    public String required(String name) {
        String text = text(name);
        if (text == null || text.isBlank()) {
            throw new InvalidInputException("The request needs a \"" + name + "\".");
        }
        return text;
    }

    /** A whole number from 1 up to a limit. */
    public OptionalInt whole(String name, int most) {
        JsonNode number = object.path(name);
        if (has(name) && (!number.isInt() || number.intValue() < 1 || number.intValue() > most)) {
            throw new InvalidInputException("\"" + name + "\" must be a whole number from 1 to " + most);
        }
        return has(name) ? OptionalInt.of(number.intValue()) : OptionalInt.empty();
    }

    /** A string, or a number as it is written. */
    public @Nullable String label(String name) {
        return object.path(name).isNumber() ? object.get(name).asText() : text(name);
    }

    public @Nullable Instant time(String name) {
        String time = label(name);
        return time == null ? null : Times.parse(time);
    }

    /** A list of strings or numbers. */
    public static List<String> labels(JsonNode list, String complaint) {
        if (!list.isArray()) {
            throw new InvalidInputException(complaint);
        }
        List<String> labels = new ArrayList<>();
        for (JsonNode item : list) {
            if (!item.isTextual() && !item.isNumber()) {
                throw new InvalidInputException(complaint);
            }
            labels.add(item.asText());
        }
        return List.copyOf(labels);
    }
}

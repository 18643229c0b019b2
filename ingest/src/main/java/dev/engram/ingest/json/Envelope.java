package dev.engram.ingest.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.engram.index.InvalidInputException;
import dev.engram.index.internal.Internal;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A record, taken out of what it came wrapped in: a change event of Debezium, a CloudEvent, or Kafka Connect's schema and payload.
 *
 * @param outer what it came in, for pointers that start there
 * @param subject the entity that the envelope names, if it names one
 * @param deletes whether it says that the entity is gone; the body is then what it had
 */
@Internal
public record Envelope(
        JsonNode outer,
        JsonNode body,
        @Nullable String subject,
        @Nullable Instant time,
        boolean deletes) {
    /** Debezium's stand-in for a large value that a change has left as it was. */
    static final String UNCHANGED = "__debezium_unavailable_value";

    public static Envelope open(JsonNode json) {
        if (json.size() == 2 && json.has("schema") && json.path("payload").isObject()) {
            return open(json.get("payload")).within(json);
        }
        if (isCloudEvent(json)) {
            JsonFields event = new JsonFields(json);
            Envelope inner = open(
                    json.has("data_base64") ? decoded(json.get("data_base64").asText()) : object(json.path("data")));
            return new Envelope(
                    json,
                    inner.body,
                    event.text("subject"),
                    inner.time == null ? event.time("time") : inner.time,
                    inner.deletes);
        }
        if (!isChange(json)) {
            return new Envelope(json, json, null, null, false);
        }
        String operation = json.get("op").asText();
        if (operation.equals("t") || operation.equals("m")) {
            throw new InvalidInputException("it is a truncation or a message of Debezium, which changes no one entity");
        }
        JsonNode millis =
                json.path("source").hasNonNull("ts_ms") ? json.path("source").path("ts_ms") : json.path("ts_ms");
        boolean deletes = operation.equals("d");
        return new Envelope(
                json,
                deletes ? json.path("before") : object(json.path("after")),
                null,
                millis.isIntegralNumber() ? Instant.ofEpochMilli(millis.longValue()) : null,
                deletes);
    }

    /** Whether JSON is in an envelope that only records come in. */
    public static boolean wraps(JsonNode json) {
        return isCloudEvent(json) || isChange(json) || isChange(json.path("payload"));
    }

    /** What is at a pointer: in the record, or else in its envelopes. */
    public JsonNode at(String pointer) {
        return Stream.of(body, outer, outer.path("payload"))
                .map(json -> json.at(pointer))
                .filter(found -> !found.isMissingNode() && !found.isNull())
                .findFirst()
                .orElse(MissingNode.getInstance());
    }

    /** Takes a field out of the record, whether the pointer starts there or in an envelope. */
    public void omit(String pointer) {
        for (JsonPointer rest = JsonPointer.compile(pointer); !rest.matches(); rest = rest.tail()) {
            omit(body, rest);
            if (!List.of("payload", "data", "after", "before").contains(rest.getMatchingProperty())
                    || outer.equals(body)) {
                return;
            }
        }
    }

    private static void omit(JsonNode json, JsonPointer pointer) {
        if (json instanceof ArrayNode list) {
            boolean namesItem =
                    pointer.mayMatchElement() || pointer.getMatchingProperty().equals("*");
            if (namesItem && pointer.tail().matches()) {
                list.removeAll();
            }
            list.forEach(item -> omit(item, namesItem ? pointer.tail() : pointer));
        } else if (json instanceof ObjectNode object && pointer.tail().matches()) {
            object.remove(pointer.getMatchingProperty());
        } else if (json.isObject()) {
            omit(json.path(pointer.getMatchingProperty()), pointer.tail());
        }
    }

    private Envelope within(JsonNode json) {
        return new Envelope(json, body, subject, time, deletes);
    }

    private static boolean isCloudEvent(JsonNode json) {
        return json.path("specversion").isTextual() && json.has("source") && json.has("type");
    }

    private static boolean isChange(JsonNode json) {
        return json.path("op").asText().matches("[cudrtm]")
                && (json.has("after")
                        || json.has("before")
                        || json.path("source").has("connector"));
    }

    /** Debezium gives a document of MongoDB as a string of JSON. */
    private static JsonNode object(JsonNode json) {
        JsonNode object = json.isTextual() && json.textValue().startsWith("{")
                ? JsonFields.parse(json.textValue()).object()
                : json;
        if (!object.isObject()) {
            throw new InvalidInputException("its envelope has no JSON object as its \"data\" or \"after\"");
        }
        return object;
    }

    private static JsonNode decoded(String base64) {
        try {
            return JsonFields.parse(new String(Base64.getDecoder().decode(base64), UTF_8))
                    .object();
        } catch (IllegalArgumentException e) {
            throw new InvalidInputException("its \"data_base64\" is not Base64");
        }
    }
}

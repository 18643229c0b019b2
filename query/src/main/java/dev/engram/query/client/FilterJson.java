package dev.engram.query.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.engram.index.Filter;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Metadata;
import dev.engram.ingest.json.JsonFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The fields of a request that make a {@link Filter}. */
public final class FilterJson {
    private static final String WHERE_FORM = "\"where\" must be an object, such as {\"team\": \"atlas\"}";

    private FilterJson() {}

    /** In {@code where}, a list asks for each of its items. */
    public static Filter read(JsonFields request) {
        JsonNode where = request.object().path("where");
        if (request.has("where") && !where.isObject()) {
            throw new InvalidInputException(WHERE_FORM);
        }
        List<String> conditions = new ArrayList<>();
        for (Map.Entry<String, JsonNode> field : where.properties()) {
            Set<String> labels =
                    Metadata.of(Map.of(field.getKey(), field.getValue())).labels();
            if (labels.isEmpty()) {
                throw new InvalidInputException("\"where\" has no value for \"" + field.getKey() + "\"");
            }
            conditions.addAll(labels);
        }
        return new Filter(
                request.text("speaker"),
                request.label("thread"),
                Objects.requireNonNullElse(request.label("prefix"), ""),
                request.time("since"),
                conditions);
    }

    public static ObjectNode write(Filter filter, ObjectNode request) {
        ObjectNode where = request.putObject("where");
        for (String condition : filter.where()) {
            String[] parts = condition.split("=", 2);
            where.withArrayProperty(parts[0]).add(parts[1]);
        }
        return request.put("speaker", filter.speaker())
                .put("thread", filter.thread())
                .put("prefix", filter.prefix())
                .put("since", filter.since() == null ? null : filter.since().toString());
    }
}

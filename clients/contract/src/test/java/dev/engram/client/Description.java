package dev.engram.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Holds requests and responses to the service's OpenAPI description. A field that it does not have is a fault. */
record Description(JsonNode root) {
    /** What is wrong with an exchange. */
    List<String> faults(String method, URI address, JsonNode body, int status, JsonNode response) {
        List<String> faults = new ArrayList<>();
        JsonNode operation = root.path("paths")
                .propertyStream()
                .filter(path -> address.getRawPath().matches(path.getKey().replaceAll("\\{\\w+}", "[^/]+")))
                .map(path -> path.getValue().path(method.toLowerCase(Locale.ROOT)))
                .findFirst()
                .orElse(MissingNode.getInstance());
        if (operation.isMissingNode()) {
            return List.of("no such route");
        }
        Set<String> names = operation
                .path("parameters")
                .valueStream()
                .map(parameter -> resolved(parameter).path("name").asText())
                .collect(Collectors.toSet());
        Pattern.compile("(?:^|&)([^=&]+)=")
                .matcher(Objects.toString(address.getRawQuery(), ""))
                .results()
                .filter(given -> !names.contains(given.group(1)))
                .forEach(given -> faults.add("the parameter " + given.group(1)));
        if (!body.isMissingNode()) {
            check(body, operation.at("/requestBody/content/application~1json/schema"), "request", faults);
        }
        JsonNode described =
                resolved(operation.path("responses").path(status < 400 ? String.valueOf(status) : "default"));
        if (status != 204) {
            check(
                    response,
                    described
                            .path("content")
                            .valueStream()
                            .findFirst()
                            .orElse(MissingNode.getInstance())
                            .path("schema"),
                    "response",
                    faults);
        }
        return faults;
    }

    private void check(JsonNode value, JsonNode given, String where, List<String> faults) {
        JsonNode schema = resolved(given);
        if (schema.has("oneOf")) {
            check(value, schema.get("oneOf").get(value.isArray() ? 1 : 0), where, faults);
            return;
        }
        List<JsonNode> parts = schema.has("allOf")
                ? schema.get("allOf").valueStream().map(this::resolved).toList()
                : List.of(schema);
        String type = value.isIntegralNumber()
                ? "integer|number"
                : value.getNodeType().name().toLowerCase(Locale.ROOT);
        if (schema.isMissingNode()
                || (schema.has("type") && !schema.get("type").toString().matches(".*\"(" + type + ")\".*"))) {
            faults.add(where + " is " + value);
            return;
        }
        parts.stream()
                .flatMap(part -> part.path("required").valueStream())
                .filter(name -> !value.has(name.asText()))
                .forEach(name -> faults.add(where + " lacks " + name));
        if (value.isArray()) {
            value.forEach(item -> check(item, schema.path("items"), where + "[]", faults));
        } else if (parts.stream().anyMatch(part -> part.has("properties"))) {
            value.forEachEntry((name, field) -> check(
                    field,
                    parts.stream()
                            .map(part -> part.path("properties").path(name))
                            .filter(JsonNode::isObject)
                            .findFirst()
                            .orElse(MissingNode.getInstance()),
                    where + "." + name,
                    faults));
        }
    }

    private JsonNode resolved(JsonNode node) {
        return node.has("$ref") ? root.at(node.get("$ref").asText().substring(1)) : node;
    }
}

package dev.engram.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Runs the contract's cases through the Java client. */
record JavaCases(EngramClient client) {
    void run(JsonNode steps) {
        for (JsonNode step : steps) {
            if (step.has("fails")) {
                assertThatThrownBy(() -> call(step))
                        .hasMessageContaining(step.get("fails").asText());
                continue;
            }
            JsonNode found = Connection.JSON.valueToTree(call(step));
            if (step.has("gives")) {
                check(found, step.get("gives"));
            }
            if (step.has("count")) {
                assertThat(found).hasSize(step.get("count").asInt());
            }
        }
    }

    private Object call(JsonNode step) {
        JsonNode given = step.path("with");
        Map<String, Object> fields = Connection.JSON.convertValue(
                step.has("options") ? step.get("options") : Map.of("user", given), new TypeReference<>() {});
        Memory memory = client.user((String) fields.remove("user"));
        Options options = new Options(fields);
        return switch (step.get("call").asText()) {
            case "add" ->
                given.isArray()
                        ? memory.add(messages(given, step.path("times").asInt(1)), options)
                        : memory.add(given.asText(), options);
            case "context" -> memory.context(given.asText(), options);
            case "search" -> memory.search(given.asText(), options);
            case "ask" -> memory.ask(given.asText(), options);
            case "facts" -> memory.facts(given.asText(), options);
            case "history" -> memory.history(given.asText(), options);
            case "get" -> memory.get(given.asText()).orElse(null);
            case "list" -> memory.list(options);
            case "delete" ->
                done(given.isTextual() ? () -> memory.delete(given.asText()) : () -> memory.delete(options));
            case "retract" ->
                memory.retract(given.valueStream().map(JsonNode::asText).toList());
            case "forget" -> done(memory::forget);
            default -> throw new AssertionError(step);
        };
    }

    private static Object done(Runnable change) {
        change.run();
        return null;
    }

    private static List<Message> messages(JsonNode given, int times) {
        return Collections.nCopies(times, given).stream()
                .flatMap(JsonNode::valueStream)
                .map(message -> new Message(
                        message.get("role").asText(),
                        message.get("content").isArray()
                                ? message.at("/content/0/text").asText()
                                : message.get("content").textValue(),
                        message.path("name").textValue()))
                .toList();
    }

    /** An object may have further fields. A string that starts with ~ is a part of the one found. */
    private static void check(JsonNode found, JsonNode expected) {
        if (expected.isObject()) {
            expected.forEachEntry((name, value) -> check(found.path(name), value));
        } else if (expected.isArray()) {
            assertThat(found).hasSameSizeAs(expected);
            IntStream.range(0, expected.size()).forEach(i -> check(found.get(i), expected.get(i)));
        } else if (expected.asText().startsWith("~")) {
            assertThat(found.asText()).contains(expected.asText().substring(1));
        } else {
            assertThat(found).isEqualTo(expected);
        }
    }
}

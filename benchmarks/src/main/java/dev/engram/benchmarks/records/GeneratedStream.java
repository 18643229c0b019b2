package dev.engram.benchmarks.records;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** The events of one collection, and what held of each entity after each of them. */
final class GeneratedStream {
    private static final Instant START = Instant.parse("2026-03-02T09:00:00Z");

    /** An entity's fields from a time on. A null field is left out. */
    record State(Instant time, Map<String, String> fields) {}

    final StreamKind kind;
    final Map<String, List<State>> histories = new LinkedHashMap<>();
    final List<ObjectNode> events = new ArrayList<>();

    private final Map<String, GeneratedStream> others;
    private final Random random;

    /** Some events come late. */
    GeneratedStream(StreamKind kind, Map<String, GeneratedStream> others, Random random) {
        this.kind = kind;
        this.others = others;
        this.random = random;
        List<StreamKind.Field> changing =
                kind.fields().stream().filter(StreamKind.Field::changes).toList();
        for (int entity = 0; entity < kind.entities(); entity++) {
            Map<String, String> fields = new LinkedHashMap<>();
            Instant time = START.plus(random.nextInt(20 * 24), ChronoUnit.HOURS);
            kind.fields().forEach(field -> change(field, fields));
            add(kind.key(entity), time, fields, kind.fields());
            for (int left = changing.isEmpty() ? 0 : random.nextInt(6); left > 0; left--) {
                StreamKind.Field field = changing.get(random.nextInt(changing.size()));
                time = time.plus(48 + random.nextInt(5 * 24), ChronoUnit.HOURS);
                change(field, fields);
                add(kind.key(entity), time, fields, kind.patches() ? List.of(field) : kind.fields());
            }
        }
        events.sort(Comparator.comparing(event -> event.path("ts").asText()));
        for (int i = 0; i + 9 < events.size(); i += 10) {
            Collections.swap(events, i, i + 9);
        }
    }

    /** Null if the entity has no such value now. */
    @Nullable
    String now(String entity, String field) {
        List<State> history = requireNonNull(histories.get(entity));
        return history.get(history.size() - 1).fields().get(field);
    }

    GeneratedStream other(String field) {
        return requireNonNull(others.get(field(field).values().get(0).substring(1)));
    }

    StreamKind.Field field(String path) {
        return kind.fields().stream()
                .filter(field -> field.path().equals(path))
                .findFirst()
                .orElseThrow();
    }

    private void change(StreamKind.Field field, Map<String, String> fields) {
        String first = field.values().get(0);
        List<String> choices = first.startsWith("@")
                ? List.copyOf(other(field.path()).histories.keySet())
                : field.values();
        String[] range = first.split("\\.\\.", -1);
        if (field.optional() && random.nextInt(5) == 0) {
            fields.remove(field.path());
        } else {
            fields.put(
                    field.path(),
                    range.length == 2
                            ? Integer.toString(random.nextInt(Integer.parseInt(range[0]), Integer.parseInt(range[1])))
                            : choices.get(random.nextInt(choices.size())));
        }
    }

    private void add(String entity, Instant time, Map<String, String> fields, List<StreamKind.Field> stated) {
        histories.computeIfAbsent(entity, first -> new ArrayList<>()).add(new State(time, Map.copyOf(fields)));
        ObjectNode event = JsonNodeFactory.instance.objectNode().put("ts", time.toString());
        put(event, kind.keyField(), entity);
        stated.forEach(field -> put(event, field.path(), fields.get(field.path())));
        events.add(event);
    }

    private static void put(ObjectNode event, String path, @Nullable String value) {
        int dot = path.lastIndexOf('.');
        ObjectNode parent =
                dot < 0 ? event : event.withObject("/" + path.substring(0, dot).replace('.', '/'));
        String name = path.substring(dot + 1);
        if (value != null && value.matches("\\d+")) {
            parent.put(name, Long.parseLong(value));
        } else if (value != null && value.matches("true|false")) {
            parent.put(name, Boolean.parseBoolean(value));
        } else {
            parent.put(name, value);
        }
    }
}

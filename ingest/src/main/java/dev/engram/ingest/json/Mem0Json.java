package dev.engram.ingest.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.engram.index.Document;
import dev.engram.index.EngramException;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Metadata;
import dev.engram.index.Times;
import dev.engram.index.internal.Internal;
import dev.engram.ingest.io.Bytes;
import dev.engram.ingest.io.FileFailure;
import java.io.IOException;
import java.io.Reader;
import java.nio.CharBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/** What Mem0's {@code get_all} returns: a list of memories, alone or as the "results" of an object. */
@Internal
public final class Mem0Json {
    private static final Pattern MEMORY = Pattern.compile(
            "\\A\\s*(?:\\{[^\\[]*\"results\"\\s*:\\s*)?\\[\\s*\\{.*?\"memory\"\\s*:\\s*\"", Pattern.DOTALL);
    private static final int START = 1 << 14;

    private Mem0Json() {}

    /** Whether a file's name and start are those of such a list. */
    public static boolean isIn(Path file) {
        if (!file.toString().toLowerCase(Locale.ROOT).endsWith(".json") || !Files.isRegularFile(file)) {
            return false;
        }
        try (Reader text = bytes(file).text()) {
            char[] start = new char[START];
            return MEMORY.matcher(CharBuffer.wrap(start, 0, IOUtils.read(text, start)))
                    .find();
        } catch (IOException e) {
            return false;
        }
    }

    /** Each user's memories, by the user's id. Those of no user stand under the empty string. One that is malformed refuses all. */
    public static Map<String, List<Document>> read(Path file) {
        Map<String, List<Document>> byUser = new TreeMap<>();
        try (Reader text = bytes(file).text()) {
            JsonFields.forEachItem(text, (item, line) -> {
                for (JsonNode memory : item.has("results") ? item.get("results") : List.of(item)) {
                    JsonFields fields = new JsonFields(memory);
                    byUser.computeIfAbsent(
                                    Objects.requireNonNullElse(fields.label("user_id"), ""), user -> new ArrayList<>())
                            .add(document(fields));
                }
            });
        } catch (IOException e) {
            throw new EngramException(file + ": " + FileFailure.reason(e), e);
        } catch (InvalidInputException e) {
            throw new InvalidInputException(file + ": " + e.getMessage());
        }
        return byUser;
    }

    /** Mem0 rewrites a memory when it changes, so its text counts from then. */
    private static Document document(JsonFields memory) {
        String id = memory.label("id");
        if (id == null || !memory.has("memory")) {
            throw new InvalidInputException("a memory needs an \"id\" and a \"memory\"");
        }
        ObjectNode metadata = memory.object().path("metadata") instanceof ObjectNode own
                ? own.deepCopy()
                : JsonNodeFactory.instance.objectNode();
        Stream.of("agent_id", "app_id", "categories")
                .filter(memory::has)
                .forEach(name -> metadata.set(name, memory.object().get(name)));
        Instant time = memory.time(memory.has("updated_at") ? "updated_at" : "created_at");
        return Document.of(id, Objects.requireNonNull(memory.text("memory")))
                .withTime(time == null ? null : Times.micros(time))
                .withSpeaker(memory.label(memory.has("actor_id") ? "actor_id" : "user_id"))
                .withThread(memory.label("run_id"))
                .withMetadata(Metadata.ofJson(metadata));
    }

    private static Bytes bytes(Path file) {
        return () -> Files.newInputStream(file);
    }
}

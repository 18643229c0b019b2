package dev.engram.benchmarks.english;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.engram.index.Document;
import dev.engram.ingest.json.DocumentJson;
import dev.engram.ingest.json.UnknownFields;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One case of {@code benchmarks/changes}, whose README gives the format.
 *
 * @param before a time at which the outdated answer held; null if nothing changed
 */
public record ChangeCase(
        String kind,
        String style,
        List<Document> documents,
        String question,
        List<String> answers,
        List<String> outdated,
        @Nullable String before) {
    public static List<ChangeCase> read(Path file) throws IOException {
        ObjectMapper json = new ObjectMapper();
        List<ChangeCase> changes = new ArrayList<>();
        for (String line : Files.readAllLines(file)) {
            JsonNode node = json.readTree(line);
            List<Document> documents = new ArrayList<>();
            for (JsonNode document : node.path("documents")) {
                documents.add(DocumentJson.read(
                        document, () -> changes.size() + "-" + documents.size(), UnknownFields.IGNORED));
            }
            changes.add(new ChangeCase(
                    node.path("kind").asText(),
                    node.path("style").asText(),
                    documents,
                    node.path("question").asText(),
                    texts(node.path("answers")),
                    texts(node.path("outdated")),
                    node.path("before").textValue()));
        }
        return changes;
    }

    private static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }
}

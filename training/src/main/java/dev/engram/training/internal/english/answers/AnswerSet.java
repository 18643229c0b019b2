package dev.engram.training.internal.english.answers;

import com.fasterxml.jackson.databind.JsonNode;
import dev.engram.index.Document;
import dev.engram.ingest.Engram;
import dev.engram.ingest.json.DocumentJson;
import dev.engram.ingest.json.UnknownFields;
import dev.engram.training.internal.english.corpora.JsonLines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Documents, and questions with their answers.
 *
 * @param tasks each is one space
 */
public record AnswerSet(String name, List<Task> tasks) {
    /** A question. It has no answers if the right reply is none. */
    public record Posed(String question, List<String> answers, String kind) {}

    public record Task(List<Document> documents, List<Posed> questions) {}

    /**
     * Each folder at or under this one that has {@code documents.jsonl} and {@code questions.jsonl} is a task. If there is none, each
     * file is a task, whose lines are documents and questions.
     */
    public static AnswerSet read(String name, Path folder) throws IOException {
        List<Path> files;
        try (Stream<Path> all = Files.walk(folder)) {
            files = all.filter(file -> file.toString().endsWith(".jsonl"))
                    .sorted()
                    .toList();
        }
        boolean isPaired = files.stream().anyMatch(file -> file.endsWith("documents.jsonl"));
        List<Task> tasks = new ArrayList<>();
        for (Path file : files) {
            if (!isPaired) {
                tasks.add(task(file));
            } else if (file.endsWith("documents.jsonl")) {
                tasks.add(task(file, file.resolveSibling("questions.jsonl")));
            }
        }
        return new AnswerSet(name, tasks);
    }

    public static Task task(Path... files) throws IOException {
        Task task = new Task(new ArrayList<>(), new ArrayList<>());
        for (Path file : files) {
            for (JsonNode line : JsonLines.read(file)) {
                if (line.has("question")) {
                    task.questions()
                            .add(new Posed(
                                    line.path("question").asText(),
                                    JsonLines.texts(line.path("answers")),
                                    line.path("kind").asText("any")));
                } else {
                    task.documents()
                            .add(DocumentJson.read(
                                    line, () -> "d" + task.documents().size(), UnknownFields.IGNORED));
                }
            }
        }
        return task;
    }

    /** With one in so many of the questions that a test admits. */
    public AnswerSet sample(int every, Predicate<Posed> admitted) {
        return new AnswerSet(
                name,
                tasks.stream()
                        .map(task -> {
                            List<Posed> all =
                                    task.questions().stream().filter(admitted).toList();
                            return new Task(
                                    task.documents(),
                                    IntStream.range(0, all.size())
                                            .filter(i -> i % every == 0)
                                            .mapToObj(all::get)
                                            .toList());
                        })
                        .toList());
    }

    /** Writes the tasks that a store does not have yet, and returns each with the name of its space. */
    public Map<String, Task> writeInto(Engram engram) {
        Map<String, Task> spaces = new LinkedHashMap<>();
        tasks.forEach(task -> spaces.put(name.replace('/', '-') + "-" + spaces.size(), task));
        Map<String, List<Document>> missing = new HashMap<>();
        spaces.forEach((space, task) -> missing.put(space, task.documents()));
        engram.spaces().forEach(space -> missing.remove(space.name()));
        engram.write(missing);
        return spaces;
    }
}

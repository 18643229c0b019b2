package dev.engram.training.internal.english.search;

import dev.engram.index.EngramException;
import dev.engram.ingest.Engram;
import dev.engram.ingest.Source;
import dev.engram.ingest.json.JsonFields;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Documents, and questions that name what a search should find among them.
 *
 * @param tasks each is one space
 */
public record SearchSet(String name, List<Task> tasks) {
    private static final String QUESTIONS = "questions.jsonl";

    /** A question, and the one or more {@linkplain Task#unit units} that it needs. */
    public record Query(String text, Set<String> evidence) {}

    /** One space. Its documents are a file of JSON Lines, or a folder of pages. */
    public record Task(String space, Path documents, List<Query> queries) {
        /** What evidence is counted in: a document, or for a page its section, as in "leave.md#Sickness > Notes". */
        public String unit(String document, List<String> headings) {
            return documents.toString().endsWith(".jsonl")
                    ? document
                    : document.substring(document.lastIndexOf('/') + 1) + "#"
                            + headings.stream().skip(1).collect(Collectors.joining(" > "));
        }

        /** What the store has already is passed over. */
        public void ingestInto(Engram engram) {
            engram.ingest(space, List.of(Source.of(documents)), true, problem -> {
                throw new EngramException(problem);
            });
        }
    }

    /** Each folder at or under this one that has a {@code questions.jsonl} is a task. */
    public static SearchSet read(String name, Path folder) throws IOException {
        List<Task> tasks = new ArrayList<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path questions :
                    files.filter(file -> file.endsWith(QUESTIONS)).sorted().toList()) {
                Path lines = questions.resolveSibling("documents.jsonl");
                tasks.add(task(
                        name + "-" + tasks.size(),
                        Files.exists(lines) ? lines : questions.resolveSibling("documents"),
                        questions));
            }
        }
        return new SearchSet(name, tasks);
    }

    /** A question's evidence is its field "evidence", or else its field "document". One with neither is left out. */
    public static Task task(String name, Path documents, Path questions) throws IOException {
        List<Query> queries = new ArrayList<>();
        for (String line : Files.readAllLines(questions)) {
            JsonFields fields = JsonFields.parse(line);
            List<String> evidence = fields.has("evidence")
                    ? JsonFields.labels(fields.object().get("evidence"), "\"evidence\" must be a list of ids")
                    : Stream.ofNullable(fields.label("document")).toList();
            if (!evidence.isEmpty()) {
                queries.add(new Query(fields.required("question"), Set.copyOf(evidence)));
            }
        }
        return new Task(name.replace('/', '-'), documents, queries);
    }
}

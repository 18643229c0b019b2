package dev.engram.benchmarks.answers;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.engram.benchmarks.DataFolder;
import dev.engram.benchmarks.english.ChangeCase;
import dev.engram.index.Document;
import dev.engram.ingest.Engram;
import dev.engram.training.internal.english.answers.AnswerSet;
import dev.engram.training.internal.english.corpora.JsonLines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The sets that answers are tuned and scored on, and the store that holds them. */
final class AnswerData {
    /** So many of Natural Questions' passages are stored, and asked about. Half as many questions more find theirs missing. */
    private static final int NATURAL = 120;

    private static final int LONG_FORM = 40;

    @Mixin
    DataFolder data = new DataFolder();

    @Option(names = "--store", description = "Keeps the ingested sets, so that the next run need not read them again.")
    Path store = Path.of("benchmarks", "target", "answer-store");

    Engram open() {
        return Engram.openOrCreate(store, null);
    }

    /** A set such as {@code locomo/dev}, of the public data or of the project's own. */
    AnswerSet set(String name) throws IOException {
        Path own = Path.of("benchmarks").resolve(name);
        return switch (name) {
            case "near-misses/dev" ->
                new AnswerSet(
                        name,
                        List.of(AnswerSet.task(
                                data.folder().resolve("multihop/dev/musique/documents.jsonl"),
                                own.resolve("questions.jsonl"))));
            case "changes/dev" -> changes(name, own.resolveSibling("dev.jsonl"));
            case "natural-questions" -> natural(name);
            case "clapnq" -> longForm(name);
            case "handbooks/dev" -> handbooks(name, own);
            default ->
                AnswerSet.read(
                        name, Files.isDirectory(own) ? own : data.folder().resolve(name));
        };
    }

    /** Each case is also asked the next one's question, which it does not answer. */
    private static AnswerSet changes(String name, Path file) throws IOException {
        List<ChangeCase> cases = ChangeCase.read(file);
        return new AnswerSet(
                name,
                IntStream.range(0, cases.size())
                        .mapToObj(i -> new AnswerSet.Task(
                                cases.get(i).documents(),
                                List.of(
                                        new AnswerSet.Posed(
                                                cases.get(i).question(),
                                                cases.get(i).answers(),
                                                cases.get(i).kind()),
                                        new AnswerSet.Posed(
                                                cases.get((i + 1) % cases.size())
                                                        .question(),
                                                List.of(),
                                                "another's"))))
                        .toList());
    }

    /** Its questions of how and why, which any part of their sections answers. Each is also asked of the pages without those sections. */
    private static AnswerSet handbooks(String name, Path folder) throws IOException {
        List<AnswerSet.Posed> questions = new ArrayList<>();
        Map<String, List<String>> pages = new TreeMap<>();
        try (Stream<Path> files = Files.list(folder.resolve("documents"))) {
            for (Path file : files.toList()) {
                pages.put(
                        file.getFileName().toString(),
                        List.of(Files.readString(file).split("(?m)(?=^#+ )", -1)));
            }
        }
        for (JsonNode line : JsonLines.read(folder.resolve("questions.jsonl"))) {
            List<String> sections = JsonLines.texts(line.path("evidence")).stream()
                    .flatMap(unit -> requireNonNull(pages.get(unit.split("#", 2)[0])).stream()
                            .filter(section -> section.lines()
                                    .findFirst()
                                    .orElse("")
                                    .endsWith("# " + unit.replaceFirst(".*(?:#| > )", ""))))
                    .toList();
            if (line.path("question").asText().matches("(?i)(?:.*, )?(?:why|how (?:do|does|can|should)) .*")) {
                questions.add(new AnswerSet.Posed(line.path("question").asText(), sections, "told"));
            }
        }
        Set<String> answering =
                questions.stream().flatMap(posed -> posed.answers().stream()).collect(Collectors.toSet());
        return new AnswerSet(
                name,
                List.of(
                        new AnswerSet.Task(without(Set.of(), pages), questions),
                        new AnswerSet.Task(
                                without(answering, pages),
                                questions.stream()
                                        .map(posed -> new AnswerSet.Posed(posed.question(), List.of(), "removed"))
                                        .toList())));
    }

    private static List<Document> without(Set<String> sections, Map<String, List<String>> pages) {
        return pages.entrySet().stream()
                .map(page -> Document.of(
                        page.getKey(),
                        page.getValue().stream()
                                .filter(section -> !sections.contains(section))
                                .collect(Collectors.joining())))
                .toList();
    }

    private AnswerSet natural(String name) throws IOException {
        List<JsonNode> lines = JsonLines.read(data.folder().resolve("reading/natural-questions/nq-open-oracle.jsonl"));
        AnswerSet.Task task = new AnswerSet.Task(new ArrayList<>(), new ArrayList<>());
        for (int i = 0; i < NATURAL * 3 / 2; i++) {
            JsonNode line = lines.get(i);
            if (i < NATURAL) {
                task.documents().add(page(i, line.path("ctxs").path(0)));
            }
            task.questions()
                    .add(new AnswerSet.Posed(
                            line.path("question").asText(),
                            i < NATURAL ? JsonLines.texts(line.path("answers")) : List.of(),
                            "any"));
        }
        return new AnswerSet(name, List.of(task));
    }

    /** Its questions of how and why, whose answers are sentences; and as many whose passages only look as if they answered. */
    private AnswerSet longForm(String name) throws IOException {
        AnswerSet.Task task = new AnswerSet.Task(new ArrayList<>(), new ArrayList<>());
        for (String kind : List.of("answerable", "unanswerable")) {
            JsonLines.read(data.folder().resolve("reading/clapnq/clapnq_dev_" + kind + ".jsonl")).stream()
                    .filter(line -> kind.equals("unanswerable")
                            || line.path("input")
                                    .asText()
                                    .matches("(?:why|how (?:do|does|did|is|are|was|were|can)) .*"))
                    .limit(LONG_FORM)
                    .forEach(line -> {
                        task.documents()
                                .add(page(
                                        task.documents().size(),
                                        line.path("passages").path(0)));
                        List<String> sentences = line.path("output")
                                .valueStream()
                                .flatMap(output -> JsonLines.texts(output.path("selected_sentences")).stream())
                                .toList();
                        task.questions()
                                .add(new AnswerSet.Posed(line.path("input").asText(), sentences, kind));
                    });
        }
        return new AnswerSet(name, List.of(task));
    }

    private static Document page(int number, JsonNode passage) {
        return new Document(
                "p" + number,
                passage.path("title").asText(),
                passage.path("text").asText(),
                null,
                null,
                null,
                List.of());
    }
}

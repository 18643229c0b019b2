package dev.engram.benchmarks.answers;

import dev.engram.training.answers.AnswerSet;
import java.util.ArrayList;
import dev.engram.benchmarks.english.ChangeCase;
import dev.engram.benchmarks.DataFolder;
import dev.engram.index.Document;
import dev.engram.ingest.Engram;
import java.nio.file.Files;
import java.io.IOException;
import java.util.stream.IntStream;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import java.nio.file.Path;
/** The sets that answers are tuned and scored on, and the store that holds them. */
final class AnswerData {
    /** So many of Natural Questions' passages are stored, and asked about. Half as many questions more find theirs missing. */
    private static final int NATURAL = 200;

    private static final int LONG_FORM = 60;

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
            case "near-misses/dev" -> new AnswerSet(name, List.of(AnswerSet.task(data.folder().resolve("multihop/dev/musique/documents.jsonl"), own.resolve("questions.jsonl"))));
            case "changes/dev" -> changes(name, own.resolveSibling("dev.jsonl"));
            case "natural-questions" -> natural(name);
            case "clapnq" -> longForm(name);
            default -> AnswerSet.read(name, Files.isDirectory(own) ? own : data.folder().resolve(name));
        };
    }

    /** Each case is also asked the next one's question, which it does not answer. */
    private static AnswerSet changes(String name, Path file) throws IOException {
        List<ChangeCase> cases = ChangeCase.read(file);
        return new AnswerSet(name, IntStream.range(0, cases.size())
                .mapToObj(i -> new AnswerSet.Task(cases.get(i).documents(), List.of(
                        new AnswerSet.Posed(cases.get(i).question(), cases.get(i).answers(), cases.get(i).kind()),
                        new AnswerSet.Posed(cases.get((i + 1) % cases.size()).question(), List.of(), "another's"))))
                .toList());
    }

    private AnswerSet natural(String name) throws IOException {
        List<JsonNode> lines = AnswerSet.lines(data.folder().resolve("reading/natural-questions/nq-open-oracle.jsonl"));
        AnswerSet.Task task = new AnswerSet.Task(new ArrayList<>(), new ArrayList<>());
        for (int i = 0; i < NATURAL * 3 / 2; i++) {
            JsonNode line = lines.get(i);
            if (i < NATURAL) {
                task.documents().add(page(i, line.path("ctxs").path(0)));
            }
            task.questions().add(new AnswerSet.Posed(line.path("question").asText(), i < NATURAL ? AnswerSet.texts(line.path("answers")) : List.of(), "any"));
        }
        return new AnswerSet(name, List.of(task));
    }

    /** Its questions of how and why, whose answers are sentences; and as many whose passages only look as if they answered. */
    private AnswerSet longForm(String name) throws IOException {
        AnswerSet.Task task = new AnswerSet.Task(new ArrayList<>(), new ArrayList<>());
        for (String kind : List.of("answerable", "unanswerable")) {
            AnswerSet.lines(data.folder().resolve("reading/clapnq/clapnq_dev_" + kind + ".jsonl")).stream()
                    .filter(line -> kind.equals("unanswerable") || line.path("input").asText().matches("(?:why|how (?:do|does|did|is|are|was|were|can)) .*"))
                    .limit(LONG_FORM)
                    .forEach(line -> {
                        task.documents().add(page(task.documents().size(), line.path("passages").path(0)));
                        List<String> sentences = line.path("output").valueStream().flatMap(output -> AnswerSet.texts(output.path("selected_sentences")).stream()).toList();
                        task.questions().add(new AnswerSet.Posed(line.path("input").asText(), sentences, kind));
                    });
        }
        return new AnswerSet(name, List.of(task));
    }

    private static Document page(int number, JsonNode passage) {
        return new Document("p" + number, passage.path("title").asText(), passage.path("text").asText(), null, null, null, List.of());
    }
}

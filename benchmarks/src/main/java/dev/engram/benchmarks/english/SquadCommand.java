package dev.engram.benchmarks.english;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.engram.benchmarks.DataFolder;
import dev.engram.benchmarks.ModelOption;
import dev.engram.index.Document;
import dev.engram.index.Order;
import dev.engram.index.Space;
import dev.engram.index.SpaceSnapshot;
import dev.engram.ingest.Engram;
import dev.engram.ingest.io.TemporaryFolder;
import dev.engram.ingest.json.DocumentJson;
import dev.engram.ingest.json.UnknownFields;
import dev.engram.machine.Answer;
import dev.engram.machine.AskOptions;
import dev.engram.machine.Model;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "squad", description = "Scores a model on SQuAD's test articles, all in one space.")
public final class SquadCommand implements Callable<Integer> {
    private static final String SPACE = Space.DEFAULT;
    private static final AskOptions BEST_GUESS = AskOptions.DEFAULT.withMinConfidence(0);

    @Mixin
    DataFolder data = new DataFolder();

    @Mixin
    ModelOption modelOption = new ModelOption(Model.DEFAULT);

    @Option(
            names = "--remove-every",
            description = "Of so many paragraphs, one is deleted while its questions are asked.")
    int removeEvery = 4;

    @Option(names = "--timed", description = "Only times this many questions, on one thread, against Lucene alone.")
    int timed;

    @Option(names = "--ask-every", description = "Of so many questions, one is asked. Search is scored on all.")
    int askEvery = 1;

    private record Posed(String question, List<String> answers, String document) {}

    /** The first answer to a question, if it got one. */
    private record Given(Posed posed, @Nullable Answer answer) {
        boolean isSure() {
            return answer != null && answer.confidence() >= AskOptions.DEFAULT.minConfidence();
        }

        boolean isExact() {
            return answer != null && Marking.isExact(answer.text(), posed.answers());
        }

        double f1() {
            return answer == null ? 0 : Marking.f1(answer.text(), posed.answers());
        }
    }

    @Override
    public Integer call() throws IOException {
        List<Document> documents;
        try (InputStream in = Files.newInputStream(data.folder().resolve("squad/test-documents.jsonl"))) {
            documents = DocumentJson.readLines(in, UnknownFields.IGNORED);
        }
        List<Posed> test = read("test");
        try (Model model = modelOption.load();
                TemporaryFolder folder = new TemporaryFolder();
                Engram engram = Engram.openOrCreate(folder.path(), model)) {
            engram.write(SPACE, documents);
            System.out.println(engram.read(SPACE, SpaceSnapshot::stats));
            if (timed > 0) {
                new QuestionTimes(engram, documents)
                        .print(IntStream.range(0, timed)
                                .mapToObj(i -> test.get((int) ((long) i * test.size() / timed))
                                        .question())
                                .toList());
                return 0;
            }
            print("The answer's sentence is in the top 5 of search", test, posed -> isFound(engram, posed));
            report("From facts alone", ask(engram, sample(test), BEST_GUESS.withAnswerer("facts")));
            report("With the reader", ask(engram, sample(test), BEST_GUESS));
            print("Unanswerable, and answered", ask(engram, sample(read("unanswerable")), BEST_GUESS), Given::isSure);
            print(
                    "Paragraph removed, and answered wrongly",
                    askWithoutParagraphs(engram, documents, test),
                    given -> given.isSure() && !given.isExact());
        }
        return 0;
    }

    private List<Posed> sample(List<Posed> all) {
        return IntStream.range(0, all.size())
                .filter(i -> i % askEvery == 0)
                .mapToObj(all::get)
                .toList();
    }

    private List<Given> askWithoutParagraphs(Engram engram, List<Document> documents, List<Posed> test) {
        List<Given> given = new ArrayList<>();
        for (int i = 0; i < documents.size(); i += removeEvery) {
            Document document = documents.get(i);
            engram.delete(SPACE, List.of(document.id()));
            given.addAll(ask(
                    engram,
                    test.stream()
                            .filter(posed -> posed.document().equals(document.id()))
                            .toList(),
                    BEST_GUESS));
            engram.write(SPACE, List.of(document));
        }
        return given;
    }

    private static List<Given> ask(Engram engram, List<Posed> questions, AskOptions options) {
        return questions.parallelStream()
                .map(posed -> new Given(
                        posed,
                        engram.ask(SPACE, posed.question(), options).answers().stream()
                                .findFirst()
                                .orElse(null)))
                .toList();
    }

    private static boolean isFound(Engram engram, Posed posed) {
        return engram.read(SPACE, space -> space.search(posed.question(), 5, Order.END)).stream()
                .anyMatch(passage -> passage.document().equals(posed.document())
                        && posed.answers().stream().anyMatch(passage.sentence()::contains));
    }

    private static void report(String title, List<Given> given) {
        print(title + ": exact", given, Given::isExact);
        System.out.printf(
                Locale.ROOT,
                "%s: F1 %.1f%n",
                title,
                100 * given.stream().mapToDouble(Given::f1).average().orElse(0));
        print(title + ": answered at the default confidence", given, Given::isSure);
        print(
                title + ": exact among those",
                given.stream().filter(Given::isSure).toList(),
                Given::isExact);
    }

    private static <T> void print(String title, List<T> all, Predicate<T> counted) {
        System.out.printf(
                Locale.ROOT,
                "%s: %.1f%% of %d%n",
                title,
                100.0 * all.parallelStream().filter(counted).count() / all.size(),
                all.size());
    }

    private List<Posed> read(String name) throws IOException {
        ObjectMapper json = new ObjectMapper();
        List<Posed> questions = new ArrayList<>();
        for (String line : data.lines("squad/" + name + ".jsonl")) {
            JsonNode node = json.readTree(line);
            questions.add(new Posed(
                    node.path("question").asText(),
                    node.path("answers").valueStream().map(JsonNode::asText).toList(),
                    node.path("document").asText()));
        }
        return questions;
    }
}

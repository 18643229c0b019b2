package dev.engram.benchmarks.learning;

import dev.engram.benchmarks.DataFolder;
import dev.engram.benchmarks.Pairs;
import dev.engram.index.EngramException;
import dev.engram.ingest.Source;
import dev.engram.machine.Model;
import dev.engram.machine.TrainingSettings;
import dev.engram.training.Evaluation;
import dev.engram.training.Question;
import dev.engram.training.QuestionFile;
import dev.engram.training.Trained;
import dev.engram.training.Training;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Teaches the {@code films} domain as {@code engram train} does, and scores it as {@code engram eval} does. */
@Command(
        name = "films",
        description = "Teaches a domain from Wikipedia's paragraphs on films, from all pairs and from a few, and"
                + " scores Hits@1 on the test questions, with and without brackets.")
public final class FilmsCommand implements Callable<Integer> {
    private static final Evaluation BEST_GUESS = new Evaluation(
            Evaluation.DEFAULT.options().withMinConfidence(0), Evaluation.DEFAULT.scorer(), Evaluation.DEFAULT.match());

    @Mixin
    DataFolder data = new DataFolder();

    @Option(names = "--pairs", split = ",", description = "How many pairs each run draws. 0 is all of them.")
    List<Integer> sizes = List.of(0, 200);

    @Option(names = "--seed", description = "Of the draw and of training.")
    long seed = 1;

    @Option(names = "--out", description = "A folder to keep the models in.")
    @Nullable
    Path out;

    @Override
    public Integer call() throws IOException {
        if (sizes.stream().anyMatch(size -> size < 0)) {
            throw new EngramException("--pairs cannot be negative.");
        }
        Path films = data.folder().resolve("films");
        List<Source> documents = List.of(Source.of(films.resolve("documents.jsonl")));
        List<Question> train = Pairs.read(films.resolve("train.jsonl")).questions();
        List<Question> test = Pairs.read(films.resolve("test.jsonl")).questions();
        System.out.println("| Pairs | Hits@1 | Without brackets | Training | Processor time |\n|---|---|---|---|---|");
        for (int size : sizes) {
            List<Question> pairs = draw(train, size);
            long start = System.nanoTime();
            Duration before = processorTime();
            Trained trained = new Training(TrainingSettings.DEFAULT.withSeed(seed), null, null)
                    .run(List.of(QuestionFile.of(pairs)), documents, System.err::println, System.err::println);
            String times = Duration.ofNanos(System.nanoTime() - start).toSeconds() + " s | "
                    + processorTime().minus(before).toSeconds() + " s";
            try (Model model = trained.model()) {
                if (out != null) {
                    Files.write(
                            Files.createDirectories(out).resolve("films-" + pairs.size() + ".model"), model.bytes());
                }
                System.out.println("| " + pairs.size() + " | " + hits(model, documents, test) + " | " + times + " |");
            }
        }
        return 0;
    }

    private List<Question> draw(List<Question> all, int size) {
        if (size == 0 || size >= all.size()) {
            return all;
        }
        List<Question> shuffled = new ArrayList<>(all);
        Collections.shuffle(shuffled, new Random(seed));
        return shuffled.subList(0, size);
    }

    /** Two cells. Both wordings are asked of one store, so that the documents are read once. */
    private static String hits(Model model, List<Source> documents, List<Question> marked) {
        List<Question> bare = marked.stream().map(Pairs::withoutBrackets).toList();
        List<Boolean> hits = new ArrayList<>();
        BEST_GUESS.score(
                model,
                List.of(QuestionFile.of(marked), QuestionFile.of(bare)),
                documents,
                System.err::println,
                (question, reply) -> hits.add(Pairs.isHit(question, reply)));
        return share(hits.subList(0, marked.size())) + " | " + share(hits.subList(marked.size(), hits.size()));
    }

    private static String share(List<Boolean> hits) {
        return Runs.percent((double) Collections.frequency(hits, true) / hits.size());
    }

    private static Duration processorTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
    }
}

package dev.engram.benchmarks.compound;

import dev.engram.benchmarks.DataFolder;
import dev.engram.benchmarks.Pairs;
import dev.engram.index.Space;
import dev.engram.ingest.Engram;
import dev.engram.ingest.Source;
import dev.engram.ingest.io.TemporaryFolder;
import dev.engram.machine.AskOptions;
import dev.engram.machine.Model;
import dev.engram.machine.Reply;
import dev.engram.machine.TrainingSettings;
import dev.engram.training.Question;
import dev.engram.training.QuestionFile;
import dev.engram.training.Trained;
import dev.engram.training.Training;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "metaqa", description = "Trains on MetaQA's development pairs, and scores Hits@1 through a store.")
public final class MetaQaCommand implements Callable<Integer> {
    private static final String BOTH = "both";

    @Mixin
    DataFolder data = new DataFolder();

    @Option(names = "--pairs", description = "How many pairs to draw for each hop count. 0 is all of them.")
    int pairs;

    @Option(names = "--bare", description = "Trains on questions without their brackets.")
    boolean bare;

    @Option(names = "--teach", description = "The one answerer to teach.")
    @Nullable
    String teach;

    @Option(names = "--seed", description = "Of the draw and of training.")
    long seed = 1;

    @Option(names = "--out", description = "A file to keep the model in.")
    @Nullable
    Path out;

    @Option(names = "--model", description = "Scores this model, a shipped name or a file, and trains none.")
    @Nullable
    String modelName;

    @Option(names = "--answerers", split = ",", description = "A row is scored with each. both leaves it to the model.")
    List<String> answerers = List.of(BOTH);

    @Option(names = "--hops", split = ",", description = "The hop counts to score.")
    List<Integer> hops = MetaQa.HOPS;

    @Option(names = "--split", description = "The questions to score on: test or dev.")
    String split = "test";

    @Option(names = "--ask-every", description = "Of so many questions, one is asked.")
    int askEvery = 1;

    @Option(names = "--failures", description = "Prints each question that went wrong.")
    boolean failures;

    @Override
    public Integer call() throws IOException {
        MetaQa metaQa = new MetaQa(data);
        List<Source> triples = List.of(Source.of(metaQa.triplesFile()));
        try (Model model = modelName == null ? train(metaQa, triples) : Model.load(modelName);
                TemporaryFolder folder = new TemporaryFolder();
                Engram engram = Engram.openOrCreate(folder.path(), model)) {
            engram.ingest(Space.DEFAULT, triples, false, System.err::println);
            System.out.println("| Answerer | Hops | Questions | Hits@1 | Without brackets |\n|---|---|---|---|---|");
            for (String answerer : answerers) {
                AskOptions options = AskOptions.DEFAULT
                        .withMinConfidence(0)
                        .withLimit(1)
                        .withAnswerer(answerer.equals(BOTH) ? null : answerer);
                for (int count : hops) {
                    List<Question> all = metaQa.questions(count, split);
                    List<Question> asked = IntStream.iterate(0, i -> i < all.size(), i -> i + askEvery)
                            .mapToObj(all::get)
                            .toList();
                    System.out.printf(
                            Locale.ROOT,
                            "| %s | %d | %,d | %.2f | %.2f |%n",
                            answerer,
                            count,
                            asked.size(),
                            hits(engram, asked, UnaryOperator.identity(), options),
                            hits(engram, asked, Pairs::withoutBrackets, options));
                }
            }
        }
        return 0;
    }

    private Model train(MetaQa metaQa, List<Source> triples) throws IOException {
        List<Question> drawn = metaQa.drawn(pairs, seed).stream()
                .map(question -> bare ? Pairs.withoutBrackets(question) : question)
                .toList();
        long start = System.nanoTime();
        LongSupplier seconds = () -> Duration.ofNanos(System.nanoTime() - start).toSeconds();
        Trained trained = new Training(TrainingSettings.DEFAULT.withSeed(seed), null, teach)
                .run(
                        List.of(QuestionFile.of(drawn)),
                        triples,
                        System.err::println,
                        line -> System.err.println(seconds.getAsLong() + " s: " + line));
        System.out.printf(
                Locale.ROOT,
                "Trained on %,d pairs in %d s. Held-out accuracy: %.1f.%n",
                drawn.size(),
                seconds.getAsLong(),
                100 * trained.heldOutAccuracy());
        if (out != null) {
            Files.write(out, trained.model().bytes());
        }
        return trained.model();
    }

    private double hits(Engram engram, List<Question> questions, UnaryOperator<Question> wording, AskOptions options) {
        long hits = questions.parallelStream()
                .filter(question -> isHit(
                        question,
                        engram.ask(Space.DEFAULT, wording.apply(question).text(), options)))
                .count();
        return 100.0 * hits / questions.size();
    }

    private boolean isHit(Question question, Reply reply) {
        boolean hit = Pairs.isHit(question, reply);
        if (failures && !hit) {
            System.out.println(reply.question() + ": " + reply.program() + " gave "
                    + reply.answers().stream()
                            .map(answer -> answer.text() + " " + answer.confidence())
                            .toList());
        }
        return hit;
    }
}

package dev.engram.benchmarks.learning;

import static java.util.Objects.requireNonNull;

import dev.engram.index.Document;
import dev.engram.ingest.Engram;
import dev.engram.ingest.io.TemporaryFolder;
import dev.engram.machine.Answer;
import dev.engram.machine.AskOptions;
import dev.engram.machine.Model;
import dev.engram.machine.Reply;
import dev.engram.machine.TrainingSettings;
import dev.engram.training.Evaluation;
import dev.engram.training.Question;
import dev.engram.training.QuestionFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The measurements on bAbI. Each prints a Markdown table, a row at a time, and training's progress to standard error. */
@Command(name = "babi", description = "Scores and trains on the bAbI tasks.")
public final class BabiCommand {
    private static final double PASSED = 0.95;

    @Command(name = "shipped", description = "Scores one model on each task, as published and with unseen names.")
    void shipped(
            @Mixin Babi babi,
            @Option(names = "--model", defaultValue = "stories") String name,
            @Option(names = "--tasks", split = ",", defaultValue = Babi.ALL_TASKS) List<Integer> tasks) {
        System.out.println("| Task | Accuracy | With unseen names |\n|---|---|---|");
        try (Model model = Model.load(name)) {
            for (int task : tasks) {
                List<Question> test = babi.test(task);
                row(
                        task,
                        Runs.percent(Runs.accuracy(model, test, Babi.evaluation(task))),
                        Runs.percent(Runs.accuracy(
                                model, Variants.withUnseenNames(test, new Random(task)), Babi.evaluation(task))));
            }
        }
    }

    @Command(name = "each", description = "Trains a model for each task and seed, with the default settings.")
    void each(
            @Mixin Babi babi,
            @Option(names = "--seeds", split = ",", defaultValue = "1") List<Long> seeds,
            @Option(
                            names = "--translated",
                            description = "Puts the tasks into a made-up language with another order and script.")
                    boolean translated,
            @Option(names = "--tasks", split = ",", defaultValue = Babi.ALL_TASKS) List<Integer> tasks) {
        System.out.println("| Task | Seed | Accuracy | Training |\n|---|---|---|---|");
        List<Double> accuracies = new ArrayList<>();
        for (int task : tasks) {
            for (long seed : seeds) {
                Runs.Result result = disguised(
                        babi,
                        task,
                        translated ? Variants.translating(new Random(seed)) : UnaryOperator.identity(),
                        seed);
                accuracies.add(result.accuracy());
                row(task, seed, result.cells());
            }
        }
        System.out.printf(
                Locale.ROOT,
                "%n%d of %d runs reach 95. The mean error is %.2f%%.%n",
                accuracies.stream().filter(accuracy -> accuracy >= PASSED).count(),
                accuracies.size(),
                accuracies.stream()
                        .mapToDouble(accuracy -> 100 - 100 * accuracy)
                        .average()
                        .orElse(0));
    }

    @Command(
            name = "examples",
            description = "Shows a model's facts and program for the last question of each task's test.")
    void examples(
            @Mixin Babi babi,
            @Option(names = "--model", defaultValue = "stories") String name,
            @Option(names = "--tasks", split = ",", defaultValue = Babi.ALL_TASKS) List<Integer> tasks)
            throws IOException {
        System.out.println("| Task | Question | Facts used | Program | Answer |\n|---|---|---|---|---|");
        try (Model model = Model.load(name);
                TemporaryFolder folder = new TemporaryFolder();
                Engram engram = Engram.openOrCreate(folder.path(), model)) {
            for (int task : tasks) {
                List<Question> test = babi.test(task);
                Question question = test.get(test.size() - 1);
                String space = "task" + task;
                engram.write(
                        space,
                        List.of(new Document(
                                "story",
                                null,
                                String.join(" ", requireNonNull(question.story())),
                                null,
                                null,
                                null,
                                List.of())));
                Reply reply = engram.ask(space, question.text(), AskOptions.DEFAULT);
                String facts = reply.answers().stream()
                        .flatMap(answer -> answer.evidence().stream())
                        .map(evidence -> (evidence.ends() ? "end (" : "(")
                                + String.join(", ", evidence.fact()).replace("|", "\\|") + ")")
                        .distinct()
                        .collect(Collectors.joining(" "));
                row(
                        task,
                        question.text(),
                        facts,
                        "`" + reply.program() + "`",
                        reply.answers().stream().map(Answer::text).collect(Collectors.joining(", ")));
            }
        }
    }

    @Command(
            name = "ablation",
            description = "Trains on answers only, then with auto-encoding, then with structure tweak too,"
                    + " and with the tweak alone. There are no restarts, and the best guess is scored.")
    void ablation(
            @Mixin Babi babi,
            @Option(names = "--seed", defaultValue = "1") long seed,
            @Option(names = "--tasks", split = ",", defaultValue = Babi.TASKS) List<Integer> tasks) {
        System.out.println(
                "| Task | Answers only | + auto-encoding | + structure tweak | Tweak alone |\n|---|---|---|---|---|");

        for (int task : tasks) {
            row(
                    task,
                    bestGuess(babi, task, ablated(seed, false, false)),
                    bestGuess(babi, task, ablated(seed, true, false)),
                    bestGuess(babi, task, ablated(seed, true, true)),
                    bestGuess(babi, task, ablated(seed, false, true)));
        }
    }

    private static Runs.Result disguised(Babi babi, int task, UnaryOperator<Question> disguise, long seed) {
        return Runs.trainAndTest(
                babi.train(task).stream().map(disguise).toList(),
                babi.test(task).stream().map(disguise).toList(),
                seed,
                Babi.evaluation(task));
    }

    private static TrainingSettings ablated(long seed, boolean autoEncoding, boolean tweak) {
        TrainingSettings usual = TrainingSettings.DEFAULT;
        return new TrainingSettings(seed, autoEncoding, tweak, 0, usual.explorationSteps(), usual.replaySteps());
    }

    private static String bestGuess(Babi babi, int task, TrainingSettings settings) {
        Evaluation usual = Evaluation.DEFAULT;
        Evaluation guessing = new Evaluation(usual.options().withMinConfidence(0), usual.scorer(), usual.match());
        return Runs.percent(Runs.trainAndTest(
                        QuestionFile.of(babi.train(task)), QuestionFile.of(babi.test(task)), settings, guessing)
                .accuracy());
    }

    private static void row(Object... cells) {
        System.out.println("| "
                + String.join(" | ", Arrays.stream(cells).map(String::valueOf).toList()) + " |");
    }
}

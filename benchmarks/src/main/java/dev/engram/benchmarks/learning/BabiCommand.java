package dev.engram.benchmarks.learning;

import dev.engram.ingest.evaluation.Evaluation;
import dev.engram.ingest.evaluation.Question;
import dev.engram.ingest.evaluation.QuestionFile;
import dev.engram.machine.Model;
import dev.engram.machine.TrainingSettings;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The measurements on bAbI. Each prints a Markdown table, a row at a time, and training's progress to standard error. */
@Command(name = "babi", description = "Scores and trains on the bAbI tasks.")
public final class BabiCommand {
    private static final double SOLVED = 0.99;

    @Command(name = "shipped", description = "Scores one model on each task, as published and with unseen names.")
    void shipped(
            @Mixin Babi babi,
            @Option(names = "--model", defaultValue = "stories") String name, @Option(names = "--tasks", split = ",", defaultValue = Babi.ALL_TASKS) List<Integer> tasks) {
        System.out.println("| Task | Accuracy | With unseen names |\n|---|---|---|");
        try (Model model = Model.load(name)) {
            for (int task : tasks) {
                List<Question> test = babi.test(task);
                row(
                        task,
                        Runs.percent(Runs.accuracy(model, test, Babi.evaluation(task))),
                        Runs.percent(Runs.accuracy(model, Variants.withUnseenNames(test, new Random(task)), Babi.evaluation(task))));
            }
        }
    }

    @Command(name = "each", description = "Trains a model for each task and seed, with the default settings.")
    void each(
            @Mixin Babi babi,
            @Option(names = "--seeds", split = ",", defaultValue = "1,2,3") List<Long> seeds,
            @Option(names = "--tasks", split = ",", defaultValue = Babi.TASKS) List<Integer> tasks) {
        System.out.println("| Task | Seed | Accuracy | Training |\n|---|---|---|---|");
        int solved = 0;
        for (int task : tasks) {
            for (long seed : seeds) {
                Runs.Result result = Runs.trainAndTest(babi.train(task), babi.test(task), seed, Babi.evaluation(task));
                solved += result.accuracy() >= SOLVED ? 1 : 0;
                row(task, seed, result.cells());
            }
        }
        System.out.println("\n" + solved + " of " + tasks.size() * seeds.size() + " runs reach 99.");
    }

    @Command(name = "disguised", description = "Trains and tests with every word renamed, and with the verb last.")
    void disguised(
            @Mixin Babi babi,
            @Option(names = "--seed", defaultValue = "1") long seed,
            @Option(names = "--tasks", split = ",", defaultValue = "2") List<Integer> tasks) {
        System.out.println("| Task | Disguise | Accuracy | Training |\n|---|---|---|---|");
        for (int task : tasks) {
            row(task, "Every word renamed", disguised(babi, task, Variants.renamingEveryWord(new Random(seed)), seed));
            row(task, "Verb last", disguised(babi, task, Variants::withVerbLast, seed));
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
        TrainingSettings settings = TrainingSettings.DEFAULT.withSeed(seed).withRestarts(0);
        for (int task : tasks) {
            row(
                    task,
                    bestGuess(babi, task, settings.withObjectives(false, false)),
                    bestGuess(babi, task, settings.withObjectives(true, false)),
                    bestGuess(babi, task, settings.withObjectives(true, true)),
                    bestGuess(babi, task, settings.withObjectives(false, true)));
        }
    }

    private static String disguised(Babi babi, int task, UnaryOperator<Question> disguise, long seed) {
        return Runs.trainAndTest(
                        babi.train(task).stream().map(disguise).toList(),
                        babi.test(task).stream().map(disguise).toList(), seed, Babi.evaluation(task)).cells();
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

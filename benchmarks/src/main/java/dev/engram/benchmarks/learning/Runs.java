package dev.engram.benchmarks.learning;

import dev.engram.index.EngramException;
import dev.engram.machine.Model;
import dev.engram.machine.TrainingSettings;
import dev.engram.training.Evaluation;
import dev.engram.training.Question;
import dev.engram.training.QuestionFile;
import dev.engram.training.internal.Examples;
import dev.engram.training.internal.Trainer;
import dev.engram.training.internal.pairs.Example;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Trains and scores, by the same calls as {@code engram train} and {@code engram eval}. */
final class Runs {
    private Runs() {}

    /** A run's test accuracy, and how long its training took. */
    record Result(double accuracy, Duration training) {
        String cells() {
            return percent(accuracy) + " | " + training.toSeconds() + " s";
        }
    }

    /** A run that learns nothing scores 0. */
    static Result trainAndTest(
            QuestionFile train, QuestionFile test, TrainingSettings settings, Evaluation evaluation) {
        List<Example> examples = Examples.of(List.of(train), List.of(), System.err::println);
        long start = System.nanoTime();
        Model model;
        try {
            model = Trainer.train(examples, null, settings, System.err::println).model();
        } catch (EngramException e) {
            System.err.println(e.getMessage());
            return new Result(0, Duration.ofNanos(System.nanoTime() - start));
        }
        Duration training = Duration.ofNanos(System.nanoTime() - start);
        try (model) {
            return new Result(evaluation.score(model, List.of(test)).accuracy(), training);
        }
    }

    static Result trainAndTest(List<Question> train, List<Question> test, long seed, Evaluation evaluation) {
        return trainAndTest(
                QuestionFile.of(train), QuestionFile.of(test), TrainingSettings.DEFAULT.withSeed(seed), evaluation);
    }

    static double accuracy(Model model, List<Question> questions, Evaluation evaluation) {
        return evaluation.score(model, List.of(QuestionFile.of(questions))).accuracy();
    }

    static String percent(double fraction) {
        return String.format(Locale.ROOT, "%.1f", 100 * fraction);
    }
}

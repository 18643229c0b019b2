package dev.engram.benchmarks.answers;

import dev.engram.ingest.Engram;
import dev.engram.machine.Answer;
import dev.engram.machine.AskOptions;
import dev.engram.machine.Evidence;
import dev.engram.training.internal.english.answers.AnswerScores;
import dev.engram.training.internal.english.answers.AnswerSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "answers",
        description = "Scores the answers to some sets of questions through the real store, and their confidence.")
public final class AnswersCommand implements Callable<Integer> {
    private static final int BANDS = 5;

    @Mixin
    AnswerData data = new AnswerData();

    @Option(names = "--ask-every", description = "Of so many questions, one is asked.")
    int askEvery = 1;

    @Option(names = "--answerer", description = "The one answerer to use.")
    @Nullable
    String answerer;

    @Option(names = "--failures", description = "Prints each question that went wrong at the default confidence.")
    boolean failures;

    @Parameters(
            paramLabel = "SET",
            arity = "1..*",
            description = "Such as locomo/test, near-misses/test, untold/test or everyday/dev.")
    List<String> names = List.of();

    private record Outcome(AnswerSet.Posed posed, List<Answer> guesses) {
        double confidence() {
            return guesses.isEmpty() ? 0 : guesses.get(0).confidence();
        }

        boolean isRight() {
            return !guesses.isEmpty() && AnswerScores.isRight(guesses.get(0).text(), posed.answers());
        }
    }

    @Override
    public Integer call() throws IOException {
        AskOptions options = AskOptions.DEFAULT.withMinConfidence(0).withAnswerer(answerer);
        Map<String, List<Outcome>> sets = new LinkedHashMap<>();
        try (Engram engram = data.open()) {
            for (String name : names) {
                List<Outcome> outcomes = new ArrayList<>();
                data.set(name)
                        .sample(askEvery, posed -> true)
                        .writeInto(engram)
                        .forEach((space, task) -> outcomes.addAll(task.questions().parallelStream()
                                .map(posed -> new Outcome(
                                        posed,
                                        engram.ask(space, posed.question(), options)
                                                .answers()))
                                .toList()));
                sets.put(name, outcomes);
            }
        }
        if (failures) {
            sets.values().forEach(outcomes -> outcomes.forEach(AnswersCommand::printFailure));
        }
        System.out.println(
                "| Set | Kind | With an answer | F1 | Answered | Wrong | With none | Invented |\n|---|---|---|---|---|---|---|---|");
        sets.forEach(AnswersCommand::printScores);
        System.out.println(
                "\nOf the best guesses in each fifth of confidence: how many; their mean confidence; the share that is right.");
        sets.forEach(AnswersCommand::printCalibration);
        return 0;
    }

    private static void printScores(String name, List<Outcome> outcomes) {
        Map<String, AnswerScores> kinds = new TreeMap<>();
        for (Outcome outcome : outcomes) {
            Stream.of("(all)", outcome.posed().kind())
                    .forEach(kind -> kinds.computeIfAbsent(kind, unseen -> new AnswerScores())
                            .add(outcome.guesses(), outcome.posed().answers()));
        }
        kinds.forEach((kind, scores) -> System.out.println("| " + name + " | " + kind + " | " + scores.row() + " |"));
    }

    private static void printCalibration(String name, List<Outcome> outcomes) {
        StringJoiner row = new StringJoiner(" | ", "| " + name + " | ", " |");
        for (int band = 0; band < BANDS; band++) {
            int wanted = band;
            List<Outcome> within = outcomes.stream()
                    .filter(outcome -> !outcome.guesses().isEmpty()
                            && Math.min(BANDS - 1, (int) (BANDS * outcome.confidence())) == wanted)
                    .toList();
            row.add(
                    within.isEmpty()
                            ? ""
                            : String.format(
                                    Locale.ROOT,
                                    "%d; %.0f; %.0f",
                                    within.size(),
                                    100
                                            * within.stream()
                                                    .mapToDouble(Outcome::confidence)
                                                    .average()
                                                    .orElseThrow(),
                                    100.0
                                            * within.stream()
                                                    .filter(Outcome::isRight)
                                                    .count()
                                            / within.size()));
        }
        System.out.println(row);
    }

    private static void printFailure(Outcome outcome) {
        boolean isSure = outcome.confidence() >= AskOptions.DEFAULT.minConfidence();
        if (isSure ? !outcome.isRight() : !outcome.posed().answers().isEmpty()) {
            System.out.println(outcome.posed().question() + " "
                    + outcome.posed().answers() + ": "
                    + outcome.guesses().stream()
                            .map(answer -> answer.text() + " " + answer.confidence() + " "
                                    + answer.evidence().stream()
                                            .map(Evidence::sentence)
                                            .toList())
                            .toList());
        }
    }
}

package dev.engram.benchmarks.answers;

import dev.engram.ingest.Engram;
import dev.engram.machine.Answer;
import dev.engram.machine.AskOptions;
import dev.engram.machine.internal.read.Claim;
import dev.engram.machine.internal.read.Confidence;
import dev.engram.machine.internal.read.ProseSteps;
import dev.engram.training.internal.english.answers.AnswerScores;
import dev.engram.training.internal.english.answers.AnswerSet;
import dev.engram.training.internal.english.answers.ConfidenceLearner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Whether {@code english} could take the place of the learner for domains, which {@code films} scores. */
@Command(
        name = "films-english",
        description = "Scores english on the films, as shipped and with its confidence fitted to their pairs.")
public final class TaughtEnglishCommand implements Callable<Integer> {
    @Mixin
    AnswerData data = new AnswerData();

    @Option(
            names = "--ask-every",
            description = "Of so many pairs, one is taught; and of so many test questions, one is asked.")
    int askEvery = 28;

    @Override
    public Integer call() throws IOException {
        AnswerSet taught = films("train.jsonl");
        List<AnswerSet.Posed> test = films("test.jsonl").tasks().get(0).questions();
        try (Engram engram = data.open()) {
            ConfidenceLearner learner = new ConfidenceLearner();
            learner.add(engram, taught, 1);
            Confidence fitted = learner.fit();
            String space = taught.writeInto(engram).keySet().iterator().next();
            Function<AnswerSet.Posed, Stream<Claim>> claims = posed ->
                    engram.inspect(space, view -> ConfidenceLearner.claims(new ProseSteps(view), posed)).stream();
            System.out.println("| english, on " + test.size() + " questions | Hits@1 |\n|---|---|");
            print(
                    "As shipped",
                    test,
                    posed ->
                            engram
                                    .ask(space, posed.question(), AskOptions.DEFAULT.withMinConfidence(0))
                                    .answers()
                                    .stream()
                                    .limit(1)
                                    .map(Answer::text));
            print(
                    "With its confidence fitted",
                    test,
                    posed ->
                            claims
                                    .apply(posed)
                                    .max(Comparator.comparingDouble(claim -> fitted.of(claim.signals())))
                                    .stream()
                                    .map(Claim::answer));
            print(
                    "If it always chose a right one among all that it weighs",
                    test,
                    posed -> claims.apply(posed).map(Claim::answer));
        }
        return 0;
    }

    private AnswerSet films(String questions) throws IOException {
        Path folder = data.data.folder().resolve("films");
        AnswerSet.Task task = AnswerSet.task(folder.resolve("documents.jsonl"), folder.resolve(questions));
        task.questions()
                .replaceAll(posed -> new AnswerSet.Posed(
                        posed.question().replaceFirst("\\[(.*)]", "$1"), posed.answers(), posed.kind()));
        return new AnswerSet("films", List.of(task)).sample(askEvery, posed -> true);
    }

    /** An answer counts if it has most of the words of an expected one, which is kinder than what {@code films} asks. */
    private static void print(
            String way, List<AnswerSet.Posed> test, Function<AnswerSet.Posed, Stream<String>> answers) {
        long hits = test.parallelStream()
                .filter(posed -> answers.apply(posed).anyMatch(answer -> AnswerScores.isRight(answer, posed.answers())))
                .count();
        System.out.printf(Locale.ROOT, "| %s | %.1f |%n", way, 100.0 * hits / test.size());
    }
}

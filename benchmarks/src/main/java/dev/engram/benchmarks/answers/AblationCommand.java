package dev.engram.benchmarks.answers;

import dev.engram.ingest.Engram;
import dev.engram.machine.Answer;
import dev.engram.machine.AskOptions;
import dev.engram.training.internal.english.answers.AnswerScores;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "ablation",
        description =
                "Scores search and the reader alone; the surer of that and the facts alone; and the default, which has the decomposer's programs too.")
public final class AblationCommand implements Callable<Integer> {
    private static final AskOptions ANY = AskOptions.DEFAULT.withMinConfidence(0);

    @Mixin
    AnswerData data = new AnswerData();

    @Option(names = "--ask-every", description = "Of so many questions, one is asked.")
    int askEvery = 1;

    @Option(names = "--kind", description = "A regular expression for the kinds of question to ask.")
    String kind = ".*";

    @Parameters(paramLabel = "SET", arity = "1..*", description = "Such as chains/test or multihop/test/hotpotqa.")
    List<String> names = List.of();

    @Override
    public Integer call() throws IOException {
        System.out.println(
                "| Set | Way | With an answer | F1 | Answered | Wrong | With none | Invented |\n|---|---|---|---|---|---|---|---|");
        try (Engram engram = data.open()) {
            for (String name : names) {
                Map<String, AnswerScores> ways = new LinkedHashMap<>();
                data.set(name)
                        .sample(askEvery, posed -> posed.kind().matches(kind))
                        .writeInto(engram)
                        .forEach((space, task) -> task.questions().parallelStream()
                                .map(posed -> Map.entry(
                                        posed,
                                        ways(answerer -> engram.ask(space, posed.question(), ANY.withAnswerer(answerer))
                                                .answers())))
                                .toList()
                                .forEach(asked -> asked.getValue()
                                        .forEach((way, answers) -> ways.computeIfAbsent(
                                                        way, unseen -> new AnswerScores())
                                                .add(answers, asked.getKey().answers()))));
                ways.forEach(
                        (way, scores) -> System.out.println("| " + name + " | " + way + " | " + scores.row() + " |"));
            }
        }
        return 0;
    }

    private static Map<String, List<Answer>> ways(Function<@Nullable String, List<Answer>> asking) {
        List<Answer> whole = asking.apply("whole");
        List<Answer> facts = asking.apply("facts");
        Map<String, List<Answer>> ways = new LinkedHashMap<>();
        ways.put("Search and reader", whole);
        ways.put("With facts", confidence(facts) > confidence(whole) ? facts : whole);
        ways.put("With the decomposer", asking.apply(null));
        return ways;
    }

    private static double confidence(List<Answer> answers) {
        return answers.isEmpty() ? 0 : answers.get(0).confidence();
    }
}

package dev.engram.benchmarks.english;

import dev.engram.benchmarks.ModelOption;
import dev.engram.index.Document;
import dev.engram.index.Space;
import dev.engram.index.Times;
import dev.engram.ingest.Engram;
import dev.engram.ingest.io.TemporaryFolder;
import dev.engram.machine.Answer;
import dev.engram.machine.AskOptions;
import dev.engram.machine.Model;
import dev.engram.machine.Reply;
import dev.engram.training.Match;
import dev.engram.training.Scorer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "changes", description = "Scores a model on facts that change, in everyday words.")
public final class ChangesCommand implements Callable<Integer> {
    @Parameters(description = "benchmarks/changes/dev.jsonl, or test.jsonl.")
    Path file = Path.of("");

    @Mixin
    ModelOption modelOption = new ModelOption(Model.DEFAULT);

    @Option(names = "--answerer", description = "The one answerer to use.")
    @Nullable
    String answerer;

    @Option(names = "--together", description = "Puts all cases in one space, and not each in its own.")
    boolean together;

    @Option(names = "--failures", description = "Prints each case that went wrong.")
    boolean failures;

    private record Outcome(ChangeCase change, boolean right, boolean outdated, boolean silent, boolean rightBefore) {}

    @Override
    public Integer call() throws IOException {
        List<ChangeCase> cases = ChangeCase.read(file);
        try (Model model = modelOption.load();
                TemporaryFolder folder = new TemporaryFolder();
                Engram engram = Engram.openOrCreate(folder.path(), model)) {
            Map<String, List<Document>> spaces = new HashMap<>();
            for (int i = 0; i < cases.size(); i++) {
                spaces.computeIfAbsent(space(i), name -> new ArrayList<>())
                        .addAll(cases.get(i).documents());
            }
            engram.write(spaces);
            List<Outcome> outcomes = IntStream.range(0, cases.size())
                    .mapToObj(i -> ask(engram, space(i), cases.get(i)))
                    .toList();
            print("all", outcomes);
            outcomes.stream()
                    .collect(Collectors.groupingBy(
                            outcome -> outcome.change().kind(), TreeMap::new, Collectors.toList()))
                    .forEach(ChangesCommand::print);
            outcomes.stream()
                    .collect(Collectors.groupingBy(
                            outcome -> outcome.change().style(), TreeMap::new, Collectors.toList()))
                    .forEach(ChangesCommand::print);
        }
        return 0;
    }

    private String space(int number) {
        return together ? Space.DEFAULT : "case-" + number;
    }

    private Outcome ask(Engram engram, String space, ChangeCase change) {
        AskOptions options = AskOptions.DEFAULT.withAnswerer(answerer);
        List<String> now = texts(engram.ask(space, change.question(), options));
        boolean right = Scorer.SQUAD.mark(now, change.answers(), Match.ANY).right();
        boolean outdated = now.stream().anyMatch(answer -> Marking.isExact(answer, change.outdated()));
        boolean rightBefore = change.before() != null
                && Scorer.SQUAD
                        .mark(
                                texts(engram.ask(
                                        space, change.question(), options.withAsOf(Times.parse(change.before())))),
                                change.outdated(),
                                Match.ANY)
                        .right();
        if (failures && (!right || outdated)) {
            List<String> guesses = engram.ask(space, change.question(), options.withMinConfidence(0)).answers().stream()
                    .map(answer -> answer.text() + " " + answer.confidence())
                    .toList();
            System.out.println(change.documents().stream().map(Document::text).toList() + " " + change.question() + " "
                    + change.answers() + ", and the best guess is " + guesses);
        }
        return new Outcome(change, right && !outdated, outdated, now.isEmpty() && !right, rightBefore);
    }

    private static List<String> texts(Reply reply) {
        return reply.answers().stream().map(Answer::text).toList();
    }

    private static void print(String group, List<Outcome> outcomes) {
        List<Outcome> changed = outcomes.stream()
                .filter(outcome -> outcome.change().before() != null)
                .toList();
        System.out.printf(
                Locale.ROOT,
                "%-10s %3d cases: %5.1f%% right, %4.1f%% outdated, %4.1f%% withheld; as of before the change, %d of %d right%n",
                group,
                outcomes.size(),
                percent(outcomes, Outcome::right),
                percent(outcomes, Outcome::outdated),
                percent(outcomes, Outcome::silent),
                changed.stream().filter(Outcome::rightBefore).count(),
                changed.size());
    }

    private static double percent(List<Outcome> outcomes, Predicate<Outcome> counted) {
        return 100.0 * outcomes.stream().filter(counted).count() / outcomes.size();
    }
}

package dev.engram.benchmarks.search;

import dev.engram.benchmarks.english.ChangeCase;
import dev.engram.ingest.Engram;
import dev.engram.machine.Context;
import dev.engram.machine.ContextOptions;
import dev.engram.training.internal.english.search.RankingScores;
import dev.engram.training.internal.english.search.SearchSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "context",
        description =
                "Measures how much evidence a context holds, and how often a replaced statement comes with its replacement.")
public final class ContextCommand implements Callable<Integer> {
    @Mixin
    SearchData data = new SearchData();

    @Option(names = "--test", description = "Uses the test sets in place of the development sets.")
    boolean test;

    @Option(names = "--ask-every", paramLabel = "N", description = "Of the questions on conversations.")
    int every = 4;

    @Override
    public Integer call() throws IOException {
        String split = test ? "test" : "dev";
        SearchSet conversations = data.set("locomo/" + split);
        try (Engram engram = data.open(List.of(conversations))) {
            for (int budget : List.of(500, 2000)) {
                RankingScores held = new RankingScores();
                for (SearchSet.Task task : conversations.tasks()) {
                    for (int i = 0; i < task.queries().size(); i += every) {
                        SearchSet.Query query = task.queries().get(i);
                        Context context =
                                engram.context(task.space(), query.text(), ContextOptions.DEFAULT.withBudget(budget));
                        held.add(ScoreboardCommand.units(task, context.passages()), query.evidence());
                    }
                }
                System.out.printf(
                        Locale.ROOT,
                        "%s, %d questions, %d tokens: %.1f%% of the evidence%n",
                        conversations.name(),
                        held.questions(),
                        budget,
                        held.recall(Integer.MAX_VALUE));
            }
            changes(engram, Path.of("benchmarks", "changes", split + ".jsonl"));
        }
        return 0;
    }

    /** All histories share one space, and the budget is small, so that a replacement does not come along by chance. */
    private static void changes(Engram engram, Path file) throws IOException {
        List<ChangeCase> cases = ChangeCase.read(file);
        engram.write(
                "changes",
                cases.stream().flatMap(change -> change.documents().stream()).toList());
        for (int budget : List.of(80, 250)) {
            int outdated = 0;
            int replaced = 0;
            for (ChangeCase change : cases) {
                String text = engram.context("changes", change.question(), ContextOptions.DEFAULT.withBudget(budget))
                        .text();
                if (!change.answers().isEmpty() && has(text, change.outdated())) {
                    outdated++;
                    replaced += has(text, change.answers()) ? 1 : 0;
                }
            }
            System.out.printf(
                    Locale.ROOT,
                    "%s, %d tokens: %d contexts have the outdated answer, and %d of those the current one too%n",
                    file,
                    budget,
                    outdated,
                    replaced);
        }
    }

    private static boolean has(String text, List<String> wordings) {
        return wordings.stream()
                .anyMatch(wording -> Pattern.compile("(?i)(?<![\\w-])" + Pattern.quote(wording) + "(?![\\w-])")
                        .matcher(text)
                        .find());
    }
}

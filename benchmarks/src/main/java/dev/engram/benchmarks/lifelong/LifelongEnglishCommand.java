package dev.engram.benchmarks.lifelong;

import dev.engram.benchmarks.Resident;
import dev.engram.benchmarks.Timings;
import dev.engram.index.Filter;
import dev.engram.index.Space;
import dev.engram.machine.AskOptions;
import dev.engram.training.internal.english.answers.AnswerScores;
import dev.engram.training.internal.english.answers.AnswerSet;
import dev.engram.training.internal.english.search.RankingScores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The sets are first asked alone. That also warms up the process, and so its times are too high. */
@Command(
        name = "lifelong-english",
        description =
                "Hides each conversation in turn, and edits, among ever more other sentences, and writes a table and a plot.",
        footer =
                "The exit status is 1 if recall or F1 falls by more than 5 points, or the median question takes 1.5 times as long as at the first size.")
public final class LifelongEnglishCommand implements Callable<Integer> {
    @Mixin
    HiddenSets sets = new HiddenSets();

    @Option(names = "--sizes", split = ",", description = "How many other sentences there are.")
    List<Long> sizes = List.of(10_000L, 100_000L, 1_000_000L);

    @Option(names = "--ask-every", description = "Of so many questions, one is asked. All are searched for.")
    int askEvery = 6;

    @Option(names = "--out", description = "The plot's file.")
    Path out = Path.of("target", "lifelong-english.svg");

    @Override
    public Integer call() throws IOException {
        System.out.println(ProseMeasure.HEADER);
        List<ProseMeasure> alone = measure(0);
        List<ProseMeasure> crowded = new ArrayList<>();
        for (long size : sizes) {
            crowded.addAll(measure(size));
        }
        Files.createDirectories(out.toAbsolutePath().getParent());
        Files.writeString(out, Plot.of(ProseMeasure.PANELS, crowded));
        List<ProseMeasure> last = crowded.subList(crowded.size() - alone.size(), crowded.size());
        return IntStream.range(0, alone.size())
                        .allMatch(set -> alone.get(set).recall() - last.get(set).recall() <= 5
                                && alone.get(set).f1() - last.get(set).f1() <= 5
                                && last.get(set).question()
                                        <= 1.5 * crowded.get(set).question())
                ? 0
                : 1;
    }

    private List<ProseMeasure> measure(long size) throws IOException {
        List<ProseMeasure> measures = new ArrayList<>();
        try (CrowdedStore store = sets.open(size)) {
            for (String name : sets.names) {
                measures.add(measure(store, name, size));
                System.out.println(measures.get(measures.size() - 1).row());
            }
        }
        return measures;
    }

    private ProseMeasure measure(CrowdedStore store, String name, long size) throws IOException {
        RankingScores found = new RankingScores();
        AnswerScores answered = new AnswerScores();
        Timings searches = new Timings();
        Timings filtered = new Timings();
        Timings questions = new Timings();
        for (HiddenSets.Task task : sets.tasks(name, askEvery)) {
            store.hide(task.documents());
            task.searches()
                    .forEach(query ->
                            CrowdedStore.score(query, words -> store.search(words, Filter.NONE), searches, found));
            for (AnswerSet.Posed posed : task.questions()) {
                filtered.time(() -> store.search(posed.question(), CrowdedStore.ONLY_HIDDEN));
                answered.add(
                        questions
                                .time(() -> store.engram.ask(
                                        Space.DEFAULT, posed.question(), AskOptions.DEFAULT.withMinConfidence(0)))
                                .answers(),
                        posed.answers());
            }
        }
        return new ProseMeasure(
                name,
                size,
                found.recall(10),
                answered.f1(),
                searches.median(),
                filtered.median(),
                questions.median(),
                Resident.megabytes(ProcessHandle.current().pid()),
                store.files.bytesOnDisk() / 1e6);
    }
}

package dev.engram.benchmarks.lifelong;

import dev.engram.benchmarks.DataFolder;
import dev.engram.index.Document;
import dev.engram.training.internal.english.answers.AnswerSet;
import dev.engram.training.internal.english.search.SearchSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The sets that are hidden among other sentences, and where the stores of those are kept. */
final class HiddenSets {
    @Mixin
    DataFolder data = new DataFolder();

    @Option(
            names = "--stores",
            description = "Keeps the stores of other sentences, so that the next run need not fill them again.")
    Path stores = Path.of("benchmarks", "target", "crowds");

    @Parameters(paramLabel = "SET", description = "Each of its spaces is hidden in turn.")
    List<String> names = List.of("locomo/test", "edits/test");

    /** One space of a set. */
    record Task(List<Document> documents, List<SearchSet.Query> searches, List<AnswerSet.Posed> questions) {}

    CrowdedStore open(long size) throws IOException {
        return new CrowdedStore(stores, data.folder(), size);
    }

    /** With one in so many of the questions that have an answer. */
    List<Task> tasks(String name, int askEvery) throws IOException {
        Path folder = data.folder().resolve(name);
        List<AnswerSet.Task> asked = AnswerSet.read(name, folder)
                .sample(askEvery, posed -> !posed.answers().isEmpty())
                .tasks();
        List<SearchSet.Task> searched = SearchSet.read(name, folder).tasks();
        return IntStream.range(0, asked.size())
                .mapToObj(i -> new Task(
                        asked.get(i).documents(),
                        searched.get(i).queries(),
                        asked.get(i).questions()))
                .toList();
    }
}

package dev.engram.benchmarks.search;

import dev.engram.benchmarks.DataFolder;
import dev.engram.ingest.Engram;
import dev.engram.training.internal.english.search.SearchSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The sets that search is tuned and scored on, and the store that holds them. */
final class SearchData {
    @Mixin
    DataFolder data = new DataFolder();

    @Option(names = "--store", description = "Keeps the ingested sets, so that the next run need not read them again.")
    Path store = Path.of("benchmarks", "target", "search-store");

    /** A set such as {@code locomo/dev}. Those under {@code benchmarks} are the project's own. */
    SearchSet set(String name) throws IOException {
        return SearchSet.read(
                name,
                (Files.isDirectory(Path.of("benchmarks", name)) ? Path.of("benchmarks") : data.folder()).resolve(name));
    }

    Engram open(Collection<SearchSet> sets) {
        Engram engram = Engram.openOrCreate(store, null);
        for (SearchSet set : sets) {
            System.err.println("Reading " + set.name());
            set.tasks().forEach(task -> task.ingestInto(engram));
        }
        return engram;
    }
}

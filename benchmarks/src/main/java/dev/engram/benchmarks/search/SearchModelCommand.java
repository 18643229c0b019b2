package dev.engram.benchmarks.search;

import dev.engram.index.internal.passages.Sought;
import dev.engram.ingest.Engram;
import dev.engram.machine.internal.search.SoftLists;
import dev.engram.training.internal.english.search.FusionLearner;
import dev.engram.training.internal.english.search.SearchSet;
import dev.engram.training.internal.english.search.SoftListBuilder;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "search-model", description = "Rebuilds one of the two models that search ships with.")
public final class SearchModelCommand implements Callable<Integer> {
    enum Part {
        SOFT_LISTS,
        FUSION
    }

    @Mixin
    SearchData data = new SearchData();

    @Option(names = "--out", description = "The folder to write to.")
    Path out = Path.of("ngram-machine/src/main/resources/dev/engram/machine/internal/search");

    @Parameters(description = "soft_lists, or fusion, which needs those.")
    Part part = Part.FUSION;

    @Override
    public Integer call() throws IOException {
        if (part == Part.SOFT_LISTS) {
            SortedMap<String, List<Sought.Term>> lists = SoftListBuilder.build();
            try (OutputStream file = new BufferedOutputStream(Files.newOutputStream(out.resolve("soft-lists.bin")))) {
                SoftLists.write(lists, file);
            }
            return 0;
        }
        // Half of the weight is for conversations and handbooks, which users bring most.
        Map<SearchSet, Double> sets = new LinkedHashMap<>();
        sets.put(data.set("locomo/dev"), 2.0);
        sets.put(data.set("handbooks/dev"), 1.0);
        sets.put(data.set("retrieval/dev"), 1.0);
        sets.put(data.set("multihop/dev"), 0.6);
        sets.put(data.set("edits/dev"), 0.4);
        Path squad = data.data.folder().resolve("squad");
        sets.put(
                new SearchSet(
                        "squad/train",
                        List.of(SearchSet.task(
                                "squad", squad.resolve("train-documents.jsonl"), squad.resolve("train.jsonl")))),
                1.0);
        try (Engram engram = data.open(sets.keySet())) {
            List<String> lines = new ArrayList<>(List.of("# Written by: benchmarks/run search-model fusion"));
            lines.addAll(new FusionLearner(engram, sets).learn().lines());
            Files.write(out.resolve("fusion.properties"), lines);
            lines.forEach(System.out::println);
        }
        return 0;
    }
}

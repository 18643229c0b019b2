package dev.engram.benchmarks.search;

import dev.engram.ingest.Engram;
import dev.engram.training.internal.descent.WeightsFile;
import dev.engram.training.internal.english.search.BridgeLearner;
import dev.engram.training.internal.english.search.SearchSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "bridges",
        description =
                "Fits how a context goes on from one passage to the next, on the development sets, and writes the weights.")
public final class BridgesCommand implements Callable<Integer> {
    /** Each set's share of the loss. The last two seldom need a second passage. */
    private static final Map<String, Double> SHARES =
            new TreeMap<>(Map.of("multihop/dev", 0.35, "bridges/dev", 0.25, "locomo/dev", 0.3, "handbooks/dev", 0.1));

    @Mixin
    SearchData data = new SearchData();

    @Option(names = "--out", description = "The file to write.")
    Path out = Path.of("ngram-machine/src/main/resources/dev/engram/machine/internal/search/clues.properties");

    @Override
    public Integer call() throws IOException {
        Map<SearchSet, Double> sets = new LinkedHashMap<>();
        for (Map.Entry<String, Double> share : SHARES.entrySet()) {
            sets.put(data.set(share.getKey()), share.getValue());
        }
        try (Engram engram = data.open(sets.keySet())) {
            WeightsFile.write(out, new BridgeLearner(engram, sets).learn());
        }
        return 0;
    }
}

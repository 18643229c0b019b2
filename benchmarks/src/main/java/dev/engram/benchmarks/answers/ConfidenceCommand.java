package dev.engram.benchmarks.answers;

import dev.engram.ingest.Engram;
import dev.engram.training.internal.descent.WeightsFile;
import dev.engram.training.internal.english.answers.ConfidenceLearner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "confidence",
        description = "Fits the confidence of answers over prose on the development sets, and writes its weights.")
public final class ConfidenceCommand implements Callable<Integer> {
    /** Each set's share of the loss. */
    private static final Map<String, Double> SHARES = new TreeMap<>(Map.ofEntries(
            Map.entry("locomo/dev", 0.17),
            Map.entry("near-misses/dev", 0.2),
            Map.entry("natural-questions", 0.04),
            Map.entry("clapnq", 0.03),
            Map.entry("handbooks/dev", 0.02),
            Map.entry("everyday/dev", 0.4),
            Map.entry("changes/dev", 0.28),
            Map.entry("verdicts/dev", 0.04),
            Map.entry("compound/dev", 0.12),
            Map.entry("chains/dev", 0.02),
            Map.entry("bridges/dev", 0.02),
            Map.entry("multihop/dev/musique", 0.02)));

    @Mixin
    AnswerData data = new AnswerData();

    @Option(names = "--out", description = "The file to write.")
    Path out = Path.of("ngram-machine/src/main/resources/dev/engram/machine/internal/read/confidence.properties");

    @Override
    public Integer call() throws IOException {
        ConfidenceLearner learner = new ConfidenceLearner();
        try (Engram engram = data.open()) {
            for (Map.Entry<String, Double> share : SHARES.entrySet()) {
                System.err.println("Asking " + share.getKey());
                // Counts, and those of before and after, are answered by several readings, and not by one.
                learner.add(
                        engram,
                        data.set(share.getKey())
                                .sample(1, posed -> !posed.kind().matches("before|after|count")),
                        share.getValue());
            }
        }
        WeightsFile.write(out, learner.fit().weights());
        return 0;
    }
}

package dev.engram.benchmarks.answers;

import dev.engram.ingest.Engram;
import dev.engram.machine.internal.networks.NamedWeights;
import dev.engram.training.answers.ConfidenceLearner;
import java.io.IOException;
import java.nio.file.Files;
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
    private static final Map<String, Double> SHARES = new TreeMap<>(Map.of(
            "locomo/dev",
            0.17,
            "near-misses/dev",
            0.22,
            "natural-questions",
            0.04,
            "clapnq",
            0.03,
            "handbooks/dev",
            0.02,
            "everyday/dev",
            0.27,
            "changes/dev",
            0.19,
            "verdicts/dev",
            0.04,
            "compound/dev",
            0.02));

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
        Files.write(
                out,
                learner.fit().weights().entrySet().stream()
                        .map(weight -> NamedWeights.line(weight.getKey(), weight.getValue()))
                        .toList());
        return 0;
    }
}

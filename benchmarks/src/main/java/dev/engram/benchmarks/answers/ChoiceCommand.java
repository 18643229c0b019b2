package dev.engram.benchmarks.answers;

import dev.engram.ingest.Engram;
import dev.engram.training.internal.descent.WeightsFile;
import dev.engram.training.internal.english.answers.ChoiceLearner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "choice",
        description =
                "Fits the choice among the solutions of a compound question on the development sets, and writes the weights.")
public final class ChoiceCommand implements Callable<Integer> {
    /** Each set's share of the loss. */
    private static final Map<String, Double> SHARES = new TreeMap<>(Map.of(
            "chains/dev",
            0.35,
            "compound/dev",
            0.1,
            "bridges/dev",
            0.25,
            "multihop/dev/musique",
            0.3,
            "locomo/dev",
            0.3));

    @Mixin
    AnswerData data = new AnswerData();

    @Option(names = "--out", description = "The file to write.")
    Path out = Path.of("ngram-machine/src/main/resources/dev/engram/machine/internal/plan/prose/merits.properties");

    @Override
    public Integer call() throws IOException {
        ChoiceLearner learner = new ChoiceLearner();
        try (Engram engram = data.open()) {
            for (Map.Entry<String, Double> share : SHARES.entrySet()) {
                learner.add(engram, data.set(share.getKey()), share.getValue());
            }
        }
        WeightsFile.write(out, learner.fit());
        return 0;
    }
}

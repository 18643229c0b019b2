package dev.engram.benchmarks.answers;

import dev.engram.ingest.Engram;
import dev.engram.training.internal.descent.WeightsFile;
import dev.engram.training.internal.english.answers.WalkLearner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "walk",
        description =
                "Fits how chains of facts are chosen, from the answers of the development sets, and writes the weights.")
public final class WalkCommand implements Callable<Integer> {
    /** Each set's share of the loss. In the last two, a chain is seldom the answer. */
    private static final Map<String, Double> SHARES = new TreeMap<>(
            Map.of("chains/dev", 0.55, "compound/dev", 0.15, "bridges/dev", 0.15, "multihop/dev/musique", 0.15));

    @Mixin
    AnswerData data = new AnswerData();

    @Option(names = "--out", description = "The file to write.")
    Path out = Path.of("ngram-machine/src/main/resources/dev/engram/machine/internal/chains/traits.properties");

    @Override
    public Integer call() throws IOException {
        try (Engram engram = data.open()) {
            WalkLearner learner = new WalkLearner(engram);
            for (Map.Entry<String, Double> share : SHARES.entrySet()) {
                learner.add(data.set(share.getKey()), share.getValue());
            }
            WeightsFile.write(out, learner.fit());
        }
        return 0;
    }
}

package dev.engram.benchmarks.english;

import dev.engram.benchmarks.DataFolder;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.training.internal.descent.FineTuning;
import dev.engram.training.internal.english.facts.EncoderTraining;
import dev.engram.training.internal.english.facts.LearningClauses;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "encoder", description = "Trains the encoder.")
final class EncoderCommand implements Callable<Integer> {
    @Mixin
    DataFolder data = new DataFolder();

    @Mixin
    Workshop workshop = new Workshop();

    @Option(names = "--steps", description = "How many batches to learn from.")
    int steps = 4000;

    @Override
    public Integer call() throws IOException {
        EncoderTraining training = new EncoderTraining(data.folder(), Workshop.SEED + workshop.done);
        try (Weights weights = LearningClauses.TRANSFORMER.start(Workshop.SEED)) {
            new FineTuning(steps, 4e-4, 4).run(weights, training::loss, workshop.file("encoder"), workshop.done);
        }
        return 0;
    }
}

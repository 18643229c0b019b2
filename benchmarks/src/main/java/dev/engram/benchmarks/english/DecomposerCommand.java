package dev.engram.benchmarks.english;

import dev.engram.benchmarks.DataFolder;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.training.internal.descent.FineTuning;
import dev.engram.training.internal.english.questions.DecomposerTraining;
import dev.engram.training.internal.english.questions.LearningQuestions;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "decomposer",
        description = "Trains the decomposer of questions about prose, which is no part of a model file.")
final class DecomposerCommand implements Callable<Integer> {
    @Mixin
    DataFolder data = new DataFolder();

    @Mixin
    Workshop workshop = new Workshop();

    @Option(names = "--steps", description = "How many batches to learn from.")
    int steps = 3000;

    @Override
    public Integer call() throws IOException {
        DecomposerTraining training = new DecomposerTraining(data.folder(), Workshop.SEED + workshop.done);
        try (Weights weights = LearningQuestions.TRANSFORMER.start(Workshop.SEED)) {
            new FineTuning(steps, 2e-4, 8).run(weights, training::loss, workshop.file("decomposer"), workshop.done);
        }
        return 0;
    }
}

package dev.engram.benchmarks.english;

import dev.engram.benchmarks.DataFolder;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.training.internal.descent.FineTuning;
import dev.engram.training.internal.english.search.VectorTraining;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "vectors", description = "Trains the network that gives short passages their vectors.")
final class VectorsCommand implements Callable<Integer> {
    @Mixin
    DataFolder data = new DataFolder();

    @Mixin
    Workshop workshop = new Workshop();

    @Option(names = "--steps", description = "How many batches to learn from.")
    int steps = 2000;

    @Override
    public Integer call() throws IOException {
        VectorTraining training = new VectorTraining(data.folder(), Workshop.SEED + workshop.done);
        try (Weights weights = VectorTraining.start(Workshop.SEED)) {
            new FineTuning(steps, 6e-4, 2).run(weights, training::loss, workshop.file("vectors"), workshop.done);
        }
        return 0;
    }
}

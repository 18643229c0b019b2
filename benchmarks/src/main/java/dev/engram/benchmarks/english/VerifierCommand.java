package dev.engram.benchmarks.english;

import dev.engram.benchmarks.DataFolder;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.training.internal.descent.FineTuning;
import dev.engram.training.internal.english.verifier.AdaptedNetwork;
import dev.engram.training.internal.english.verifier.VerifierTraining;
import java.io.IOException;
import java.nio.file.Files;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "verifier", description = "Teaches the verifier's adapter what a text says of a statement.")
final class VerifierCommand implements Callable<Integer> {

    @Mixin
    DataFolder data = new DataFolder();

    @Mixin
    Workshop workshop = new Workshop();

    @Option(names = "--steps", description = "How many batches to learn from.")
    int steps = 5400;

    @Override
    public Integer call() throws IOException {
        VerifierTraining training = new VerifierTraining(data.folder(), Workshop.SEED + workshop.done);
        try (AdaptedNetwork network = new AdaptedNetwork();
                Weights adapter = network.start(Workshop.SEED)) {

            new FineTuning(steps, 8e-4, 1)
                    .run(adapter, pass -> training.loss(pass, network), workshop.file("verifier"), workshop.done);
            Files.write(workshop.folder.resolve("verifier.safetensors"), adapter.toBytes());
        }
        return 0;
    }
}

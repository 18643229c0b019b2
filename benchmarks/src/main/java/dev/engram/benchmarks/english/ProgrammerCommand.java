package dev.engram.benchmarks.english;

import dev.engram.benchmarks.DataFolder;
import dev.engram.training.internal.english.worlds.ProgrammerTraining;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "programmer", description = "Teaches the programmer for any given triples, and its linking of names.")
final class ProgrammerCommand implements Callable<Integer> {

    @Mixin
    DataFolder data = new DataFolder();

    @Mixin
    Workshop workshop = new Workshop();

    @Option(names = "--questions", description = "How many to generate.")
    int count = 14_000;

    @Option(names = "--steps", description = "The programmer's gradient steps.")
    int steps = 3000;

    @Override
    public Integer call() throws IOException {

        workshop.write("programmer", ProgrammerTraining.run(data.folder(), count, steps, Workshop.SEED));
        return 0;
    }
}

package dev.engram.benchmarks.english;

import dev.engram.benchmarks.DataFolder;
import dev.engram.benchmarks.english.everyday.Everyday;
import dev.engram.machine.internal.clauses.ClauseEncoder;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "ranker", description = "Trains the ranker, on the facts of the encoder that was trained.")
final class RankerCommand implements Callable<Integer> {
    @Mixin
    DataFolder data = new DataFolder();

    @Mixin
    Workshop workshop = new Workshop();

    @Option(names = "--epochs", description = "How often to go through the questions.")
    int epochs = 4;

    @Override
    public Integer call() throws IOException {
        Squad squad = Squad.read(data.folder());
        try (ClauseEncoder encoder = new ClauseEncoder(workshop.read("encoder"));
                Shelf shelf = new Shelf(encoder)) {
            shelf.put(Map.of("squad", squad.documents()));
            RankerTraining training = new RankerTraining(Workshop.SEED);
            training.addSquad(squad.taught(), shelf.space("squad"));
            training.addHistories(
                    new Histories(new Everyday(Workshop.SEED + 1, Qamr.phrases(Qamr.read(data.folder())))), shelf);
            Files.write(workshop.file("ranker"), training.train(epochs));
        }
        return 0;
    }
}

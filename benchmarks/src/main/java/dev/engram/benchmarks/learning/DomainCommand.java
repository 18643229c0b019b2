package dev.engram.benchmarks.learning;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.engram.benchmarks.Pairs;
import dev.engram.machine.TrainingSettings;
import dev.engram.training.Evaluation;
import dev.engram.training.internal.pairs.Example;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Teaches the {@link Freight} domain from files, as a user would, and asks about a long story with new names. */
@Command(
        name = "domain",
        description = "Teaches a generated domain from 1,000 JSON Lines pairs, then asks 1,000 questions about new"
                + " names in a story of 5,000 sentences.")
public final class DomainCommand implements Callable<Integer> {
    private static final int PAIRS = 1000;
    private static final int LONG_STORY = 5000;
    private static final ObjectMapper JSON = new ObjectMapper();

    @Option(names = "--out", description = "The folder for train.jsonl and test.jsonl.")
    Path out = Path.of("target", "freight");

    @Option(names = "--seed", description = "Of the data and of training.")
    long seed = 1;

    @Override
    public Integer call() throws IOException {
        Random random = new Random(seed);
        MadeUpWords names = new MadeUpWords(random);
        List<Object> train = new ArrayList<>();
        while (train.size() < PAIRS) {
            Freight world = new Freight(3, names, random);
            world.tell(6 + random.nextInt(20));
            world.ask()
                    .ifPresent(pair -> train.add(new Example(pair.question(), List.of(pair.answer()), world.story())));
        }
        Freight world = new Freight(300, names, random);
        world.tell(LONG_STORY);
        List<Object> test = new ArrayList<>(List.of(Map.of("id", "log", "text", String.join(" ", world.story()))));
        Stream.generate(world::ask)
                .flatMap(Optional::stream)
                .limit(PAIRS)
                .forEach(pair -> test.add(Map.of("question", pair.question(), "answers", List.of(pair.answer()))));

        Runs.Result result = Runs.trainAndTest(
                Pairs.read(write("train.jsonl", train)),
                Pairs.read(write("test.jsonl", test)),
                TrainingSettings.DEFAULT.withSeed(seed),
                Evaluation.DEFAULT);
        System.out.println("| Domain | Accuracy | Training |\n|---|---|---|\n| Freight | " + result.cells() + " |");
        return 0;
    }

    private Path write(String name, List<Object> lines) throws IOException {
        Path file = Files.createDirectories(out).resolve(name);
        JSON.writer()
                .withRootValueSeparator("\n")
                .writeValues(file.toFile())
                .writeAll(lines)
                .close();
        return file;
    }
}

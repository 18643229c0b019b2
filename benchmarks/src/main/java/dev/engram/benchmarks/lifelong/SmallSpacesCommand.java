package dev.engram.benchmarks.lifelong;

import dev.engram.benchmarks.DataFolder;
import dev.engram.benchmarks.Timings;
import dev.engram.index.Document;
import dev.engram.ingest.Engram;
import dev.engram.ingest.io.TemporaryFolder;
import dev.engram.machine.SearchOptions;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Each search is for the words of its space's first sentence, and goes right if it finds that. */
@Command(
        name = "small-spaces",
        description = "Times search with the default model in one of many small spaces, beside a store of few.",
        footer = "The exit status is 1 if the two stores do not find equally much.")
public final class SmallSpacesCommand implements Callable<Integer> {
    private static final int SENTENCES = 4;
    private static final int FEW = 100;
    private static final int ROUNDS = 10;

    @Mixin
    DataFolder data = new DataFolder();

    @Option(names = "--spaces", description = "How many the larger store has.")
    int count = 10_000;

    @Override
    public Integer call() throws IOException {
        Iterator<Document> crowd = new Crowd(data.folder()).documents((long) count * SENTENCES);
        List<List<Document>> spaces = Stream.generate(
                        () -> Stream.generate(crowd::next).limit(SENTENCES).toList())
                .limit(count)
                .toList();
        List<Integer> searched = IntStream.range(0, FEW)
                .mapToObj(i -> i * count / FEW)
                .distinct()
                .toList();
        try (TemporaryFolder folder = new TemporaryFolder();
                Engram many = Engram.openOrCreate(folder.path().resolve("many"), null);
                Engram few = Engram.openOrCreate(folder.path().resolve("few"), null)) {
            IntStream.range(0, count).parallel().forEach(i -> many.write("s" + i, spaces.get(i)));
            searched.forEach(i -> few.write("s" + i, spaces.get(i)));
            List<List<BooleanSupplier>> sides = Stream.of(many, few)
                    .map(engram -> IntStream.range(0, ROUNDS)
                            .boxed()
                            .flatMap(round -> searched.stream())
                            .<BooleanSupplier>map(i ->
                                    () -> finds(engram, "s" + i, spaces.get(i).get(0)))
                            .toList())
                    .toList();
            Timings.byTurns(sides);
            List<Timings> timings = Timings.byTurns(sides);
            System.out.printf(
                    Locale.ROOT,
                    "Among %,d spaces: %s. Among %,d: %s. Ratio of the medians: %.2f. Not found: %d and %d of %d.%n",
                    count,
                    timings.get(0),
                    searched.size(),
                    timings.get(1),
                    timings.get(0).median() / timings.get(1).median(),
                    timings.get(0).wrong(),
                    timings.get(1).wrong(),
                    timings.get(0).count());
            return timings.get(0).wrong() == timings.get(1).wrong() ? 0 : 1;
        }
    }

    private static boolean finds(Engram engram, String space, Document wanted) {
        return engram.search(space, wanted.text(), SearchOptions.DEFAULT).stream()
                .limit(1)
                .anyMatch(hit -> hit.document().equals(wanted.id()));
    }
}

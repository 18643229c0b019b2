package dev.engram.benchmarks.answers;

import dev.engram.benchmarks.Timings;
import dev.engram.benchmarks.lifelong.Names;
import dev.engram.index.Document;
import dev.engram.index.Tuple;
import dev.engram.ingest.Engram;
import dev.engram.ingest.io.TemporaryFolder;
import dev.engram.machine.Answer;
import dev.engram.machine.AskOptions;
import dev.engram.machine.Reply;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

@Command(
        name = "hops",
        description =
                "Times questions that a chain of three facts settles, among ten thousand facts and among a million.")
public final class HopsCommand implements Callable<Integer> {
    private static final List<Integer> SIZES = List.of(10_000, 1_000_000);
    private static final int CHAINS = 40;
    private static final int A_DOCUMENT = 1000;

    private static final List<String> RELATIONS = List.of("reports to", "leads", "is based in");

    @Override
    public Integer call() {
        try (TemporaryFolder folder = new TemporaryFolder();
                Engram engram = Engram.openOrCreate(folder.path(), null)) {
            SIZES.forEach(size -> fill(engram, size));
            List<List<BooleanSupplier>> sides = SIZES.stream()
                    .map(size -> IntStream.range(0, CHAINS)
                            .<BooleanSupplier>mapToObj(chain -> () -> isSettled(engram, size, chain))
                            .toList())
                    .toList();
            // The first time only warms up.
            Timings.byTurns(sides);
            Iterator<Timings> timings = Timings.byTurns(sides).iterator();
            System.out.println("| Facts | Questions | Wrong, or read | Median, ms |\n|---|---|---|---|");
            for (int size : SIZES) {
                Timings own = timings.next();
                System.out.printf(
                        Locale.ROOT, "| %,d | %d | %d | %.1f |%n", size, own.count(), own.wrong(), own.median());
            }
        }
        return 0;
    }

    private static boolean isSettled(Engram engram, int size, int chain) {
        Reply reply = engram.ask(
                "s" + size,
                "Where is the team that " + person(chain, 0) + "'s manager leads based?",
                AskOptions.DEFAULT);
        return reply.answers().stream().map(Answer::text).toList().equals(List.of(town(chain)))
                && reply.steps().stream().allMatch(step -> step.step().startsWith("(follow"));
    }

    /** The chains are sentences, and each has a change. The other facts are given, and have the same relations. */
    private static void fill(Engram engram, int size) {
        for (int first = 0; first < size; first += A_DOCUMENT) {
            List<Tuple> facts = IntStream.range(first, first + A_DOCUMENT)
                    .mapToObj(i -> Tuple.of(
                            Names.person(1000 + i), RELATIONS.get(i % RELATIONS.size()), Names.person(1000 + i / 7)))
                    .toList();
            engram.write("s" + size, List.of(new Document("given-" + first, null, "", null, null, null, facts)));
        }
        List<Document> sentences = new ArrayList<>();
        for (int chain = 0; chain < CHAINS; chain++) {
            String team = "Team " + person(chain, 3).split(" ", -1)[0];
            Stream.of(
                            person(chain, 0) + " reports to " + person(chain, 1) + ".",
                            person(chain, 2) + " leads " + team + ".",
                            team + " is based in " + town(chain) + ".",
                            person(chain, 0) + " now reports to " + person(chain, 2) + ".")
                    .forEach(sentence -> sentences.add(Document.of("said-" + sentences.size(), sentence)));
        }
        engram.write("s" + size, sentences);
    }

    private static String person(int chain, int part) {
        return Names.person(5 * chain + part);
    }

    private static String town(int chain) {
        return person(chain, 4).split(" ", -1)[0] + "ford";
    }
}

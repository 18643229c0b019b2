package dev.engram.benchmarks.search;

import dev.engram.index.Document;
import dev.engram.index.Order;
import dev.engram.ingest.Engram;
import dev.engram.ingest.Source;
import dev.engram.machine.AskOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Ingests some documents and times searches and questions, in a process of its own. It uses only what every release offers, so that it
 * also runs on a release's jars. It prints sentences a second, and then the median search and the median question in milliseconds.
 */
public final class SpeedProbe {
    private static final int WARM_UP = 3000;
    private static final int ASKED = 100;

    private SpeedProbe() {}

    /** The arguments are the store's folder, the documents, and a file with a question on each line. */
    public static void main(String[] arguments) throws IOException {
        List<String> questions = Files.readAllLines(Path.of(arguments[2]));
        try (Engram engram = Engram.openOrCreate(Path.of(arguments[0]), null)) {
            // So that loading the networks is not counted.
            engram.write(
                    "warm",
                    questions.stream()
                            .limit(100)
                            .map(text -> Document.of(UUID.randomUUID().toString(), text))
                            .toList());
            engram.dropSpace("warm");
            long start = System.nanoTime();
            long sentences = engram.ingest("s", List.of(Source.of(Path.of(arguments[1]))), false, System.err::println)
                    .sentences();
            double rate = sentences * 1e9 / (System.nanoTime() - start);
            System.out.println(rate + " "
                    + median(
                            questions,
                            WARM_UP,
                            question -> engram.read("s", space -> space.search(question, 10, Order.END)))
                    + " "
                    + median(
                            IntStream.range(0, ASKED)
                                    .mapToObj(i -> questions.get(i * questions.size() / ASKED))
                                    .toList(),
                            WARM_UP / 100,
                            question -> engram.ask("s", question, AskOptions.DEFAULT)));
        }
    }

    private static double median(List<String> questions, int warmUp, Consumer<String> work) {
        long[] times = new long[warmUp + questions.size()];
        for (int i = 0; i < times.length; i++) {
            long start = System.nanoTime();
            work.accept(questions.get(i % questions.size()));
            times[i] = System.nanoTime() - start;
        }
        Arrays.sort(times, warmUp, times.length);
        return times[warmUp + questions.size() / 2] / 1e6;
    }
}

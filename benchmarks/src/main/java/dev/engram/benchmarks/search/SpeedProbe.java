package dev.engram.benchmarks.search;

import dev.engram.index.Document;
import dev.engram.index.Order;
import dev.engram.ingest.Engram;
import dev.engram.ingest.Source;
import dev.engram.machine.AskOptions;
import dev.engram.machine.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Ingests some spaces and times searches and questions, in a process of its own. It uses only what every release offers, so that it also
 * runs on a release's jars. It prints a line for each timing: its kind, and the sentences a second or the milliseconds.
 */
public final class SpeedProbe {
    private static final int SEARCHES = 1500;
    private static final int WARM_UP = 40;

    private SpeedProbe() {}

    /** The arguments are the store's folder, a file with a space's number and a question on each line, how many to time, and each space's documents. */
    public static void main(String[] arguments) throws IOException {
        List<String[]> questions = Files.readAllLines(Path.of(arguments[1])).stream()
                .map(line -> line.split(" ", 2))
                .toList();
        int asked = Math.min(Integer.parseInt(arguments[2]), questions.size() / 2);
        try (Engram engram = Engram.openOrCreate(Path.of(arguments[0]), null)) {
            // So that loading the networks is not counted.
            engram.write(
                    "warm",
                    questions.stream()
                            .limit(100)
                            .map(line -> Document.of(UUID.randomUUID().toString(), line[1]))
                            .toList());
            engram.dropSpace("warm");
            long start = System.nanoTime();
            long sentences = 0;
            for (int i = 3; i < arguments.length; i++) {
                sentences += engram.ingest(
                                "s" + (i - 3), List.of(Source.of(Path.of(arguments[i]))), false, System.err::println)
                        .sentences();
            }
            System.out.println("ingest " + sentences * 1e9 / (System.nanoTime() - start));
            for (int i = 0; i < 2 * SEARCHES; i++) {
                String[] line = questions.get(i % questions.size());
                String kind = i < SEARCHES ? "warm-up" : "search";
                time(() -> engram.read("s" + line[0], space -> space.search(line[1], 10, Order.END)), found -> kind);
            }
            // No question is asked twice, since some of what the networks say is remembered.
            for (int i = 0; i < Math.min(WARM_UP, asked); i++) {
                String[] line = questions.get(i * questions.size() / Math.min(WARM_UP, asked) | 1);
                engram.ask("s" + line[0], line[1], AskOptions.DEFAULT);
            }
            for (int i = 0; i < asked; i++) {
                String[] line = questions.get(i * questions.size() / asked & ~1);
                time(() -> engram.ask("s" + line[0], line[1], AskOptions.DEFAULT), SpeedProbe::kind);
            }
        }
    }

    /** The facts have settled an answer if its program has no step that reads: by one of them, or by a chain. */
    private static String kind(Reply reply) {
        String program = reply.program();
        if (program == null
                || Pattern.compile("\\((?:read|collect|check|bridge) ")
                        .matcher(program)
                        .find()) {
            return "read";
        }
        return program.contains("(follow") ? "chain" : "fact";
    }

    private static <T> void time(Supplier<T> work, Function<T, String> kind) {
        long start = System.nanoTime();
        T result = work.get();
        double milliseconds = (System.nanoTime() - start) / 1e6;
        System.out.println(kind.apply(result) + " " + milliseconds);
    }
}

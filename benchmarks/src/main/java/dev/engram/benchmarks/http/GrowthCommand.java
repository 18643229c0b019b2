package dev.engram.benchmarks.http;

import com.sun.management.ThreadMXBean;
import dev.engram.benchmarks.ModelOption;
import dev.engram.benchmarks.Timings;
import dev.engram.benchmarks.lifelong.Names;
import dev.engram.index.Order;
import dev.engram.index.Space;
import dev.engram.ingest.Engram;
import dev.engram.ingest.io.TemporaryFolder;
import dev.engram.ingest.json.DocumentJson;
import dev.engram.ingest.json.UnknownFields;
import dev.engram.machine.AskOptions;
import dev.engram.machine.Model;
import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Memory is what all threads allocate, which bounds what is held at once, and does not depend on when the collector runs. */
@Command(
        name = "growth",
        description = "Compares the time and the memory of inputs of a usual size with those of ten times that size.",
        footer = "The exit status is 1 if ten times the input takes more than twenty times the time or the memory.")
public final class GrowthCommand implements Callable<Integer> {
    private static final String SPACE = Space.DEFAULT;
    private static final int REPEATS = 7;

    @Mixin
    ModelOption modelOption = new ModelOption(Model.DEFAULT);

    @Spec
    CommandSpec spec = CommandSpec.create();

    private record Input(String name, int usual, IntConsumer work) {}

    private record Cost(double seconds, double bytes) {}

    @Override
    public Integer call() {
        PrintWriter out = spec.commandLine().getOut();
        out.println(
                "| Input | Usual size | Its time | Time at ten times ÷ that | Memory at ten times ÷ that |\n|---|---|---|---|---|");
        boolean inStep = true;
        try (Model model = modelOption.load();
                TemporaryFolder folder = new TemporaryFolder();
                Engram engram = Engram.openOrCreate(folder.path(), model)) {
            for (Input input : inputs(engram)) {
                cost(input, 10 * input.usual());
                Cost usual = cost(input, input.usual());
                Cost large = cost(input, 10 * input.usual());
                double time = large.seconds() / usual.seconds();
                double memory = large.bytes() / usual.bytes();
                out.printf(
                        Locale.ROOT,
                        "| %s | %,d | %.1f ms | %.1f | %.1f |%n",
                        input.name(),
                        input.usual(),
                        1000 * usual.seconds(),
                        time,
                        memory);
                inStep &= time <= 20 && memory <= 20;
            }
        }
        return inStep ? 0 : 1;
    }

    private static List<Input> inputs(Engram engram) {
        Consumer<String> post = body -> engram.write(SPACE, DocumentJson.parseAll(body, UnknownFields.IGNORED));
        return List.of(
                new Input(
                        "A document's sentences",
                        100,
                        size -> post.accept(
                                "{\"id\": \"long\", \"text\": \"" + join(size, " ", GrowthCommand::sentence) + "\"}")),
                new Input(
                        "A body's documents",
                        100,
                        size -> post.accept(
                                join(size, "\n", i -> "{\"id\": " + i + ", \"text\": \"" + sentence(i) + "\"}"))),
                new Input(
                        "A document's given facts",
                        1000,
                        size -> post.accept("{\"id\": \"given\", \"facts\": ["
                                + join(size, ",", i -> "[\"hub\", \"has\", \"" + Names.person(i) + "\"]") + "]}")),
                new Input(
                        "A question's words",
                        12,
                        size -> engram.ask(
                                SPACE, "Where is " + join(size, " ", Names::person) + "?", AskOptions.DEFAULT)),
                new Input(
                        "A search's words",
                        12,
                        size -> engram.read(SPACE, view -> view.search(join(size, " ", Names::person), 10, Order.END))),
                new Input(
                        "A program's steps",
                        3,
                        size -> engram.run(SPACE, join(size, " ", i -> "(hop \"hub\" has)"), AskOptions.DEFAULT)),
                new Input(
                        "A reply's answers",
                        100,
                        size -> engram.run(SPACE, "(hop \"hub\" has)", AskOptions.DEFAULT.withLimit(size))),
                new Input("A page's facts", 100, size -> engram.read(SPACE, view -> view.facts(null, null, size))));
    }

    private static String sentence(int number) {
        return Names.person(number) + " went to the garden.";
    }

    private static String join(int count, String separator, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(separator));
    }

    /** The least time of several runs, and their mean allocation. */
    private static Cost cost(Input input, int size) {
        long before = allocated();
        double least = Double.POSITIVE_INFINITY;
        for (int i = 0; i < REPEATS; i++) {
            least = Math.min(least, Timings.seconds(() -> input.work().accept(size)));
        }
        return new Cost(least, (double) (allocated() - before) / REPEATS);
    }

    private static long allocated() {
        ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
        return LongStream.of(threads.getThreadAllocatedBytes(threads.getAllThreadIds()))
                .sum();
    }
}

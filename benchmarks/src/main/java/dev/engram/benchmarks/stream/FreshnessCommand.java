package dev.engram.benchmarks.stream;

import dev.engram.benchmarks.ModelOption;
import dev.engram.benchmarks.Timings;
import dev.engram.benchmarks.lifelong.Form;
import dev.engram.benchmarks.lifelong.LifelongStory;
import dev.engram.benchmarks.lifelong.Task;
import dev.engram.index.Document;
import dev.engram.ingest.io.TemporaryFolder;
import dev.engram.machine.Model;
import java.io.IOException;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/**
 * Finds the greatest ingest rate, with no reader, and then sends at half of it. A record's time runs from when it was
 * due to be sent, which is before its arrival, until a snapshot has it. A reader opens snapshots all the while.
 */
@Command(
        name = "freshness",
        description = "Measures how soon a Kafka record can be asked about, at half of the greatest ingest rate.",
        footer = "The exit status is 1 if the 99th percentile is over 500 ms.")
public final class FreshnessCommand implements Callable<Integer> {
    private static final double MOST_MILLISECONDS = 500;
    private static final int WARM_UP_SECONDS = 10;
    private static final int MOST_WARM_UPS = 15;

    @Option(
            names = "--sentences",
            description = "How many are sent to find the greatest rate, after as many to warm up.")
    long sentences = 200_000;

    @Option(names = "--sentences-per-document", description = "The length of each record.")
    int length = 1;

    @Option(names = "--seconds", description = "How long to measure.")
    int seconds = 30;

    @Mixin
    ModelOption modelOption = new ModelOption("stories");

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Override
    public Integer call() throws IOException {
        LifelongStory story = new LifelongStory(Task.THINGS, Form.WIDE, length, 1);
        try (Model model = modelOption.load();
                TemporaryFolder folder = new TemporaryFolder();
                Pipeline pipeline = new Pipeline(folder.path(), model)) {
            Iterator<Document> documents = story.until(Long.MAX_VALUE).iterator();
            greatestRate(pipeline, documents);
            warmUp(pipeline, documents, greatestRate(pipeline, documents) / 2 / length);
            double greatest = greatestRate(pipeline, documents);
            warmUp(pipeline, documents, greatest / 2 / length);
            Histogram micros = measure(pipeline, documents, greatest / 2 / length, seconds);
            double p99 = micros.getValueAtPercentile(99) / 1e3;
            spec.commandLine()
                    .getOut()
                    .printf(
                            Locale.ROOT,
                            "Greatest rate: %,.0f sentences a second, %d to a record.%n"
                                    + "At half of it, %,d records: median %.0f ms, p99 %.0f ms, most %.0f ms.%n",
                            greatest,
                            length,
                            micros.getTotalCount(),
                            micros.getValueAtPercentile(50) / 1e3,
                            p99,
                            micros.getMaxValue() / 1e3);
            return p99 <= MOST_MILLISECONDS ? 0 : 1;
        }
    }

    private double greatestRate(Pipeline pipeline, Iterator<Document> documents) {
        List<Document> burst = Stream.generate(documents::next)
                .limit(Math.max(1, sentences / length))
                .toList();
        return burst.size() * (double) length / Timings.seconds(() -> pipeline.ingest(burst));
    }

    /** Until the JVM spends under a tenth of the time compiling. On two cores that takes minutes, and all spare time. */
    private static void warmUp(Pipeline pipeline, Iterator<Document> documents, double rate) {
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        long millis = Long.MAX_VALUE;
        for (int round = 0; round < MOST_WARM_UPS && millis > 100 * WARM_UP_SECONDS; round++) {
            long before = compiler.getTotalCompilationTime();
            measure(pipeline, documents, rate, WARM_UP_SECONDS);
            millis = compiler.getTotalCompilationTime() - before;
        }
    }

    private static Histogram measure(Pipeline pipeline, Iterator<Document> documents, double rate, int seconds) {
        long count = (long) (rate * seconds);
        long before = pipeline.answerable();
        long start = System.nanoTime();
        LongUnaryOperator due = number -> start + (long) (number * 1e9 / rate);
        CompletableFuture<Void> sending = CompletableFuture.runAsync(() -> {
            for (long i = 0; i < count; i++) {
                while (due.applyAsLong(i) > System.nanoTime()) {
                    // Waking for each record would take a tenth of a core from what is measured.
                    LockSupport.parkNanos(1_000_000);
                }
                pipeline.send(documents.next());
            }
        });
        Histogram micros = new Histogram(3);
        for (long seen = 0; seen < count && !sending.isCompletedExceptionally(); Fleet.rest(2)) {
            long visible = pipeline.answerable() - before;
            for (long now = System.nanoTime(); seen < visible; seen++) {
                micros.recordValue(Math.max(0, now - due.applyAsLong(seen)) / 1000);
            }
        }
        sending.join();
        return micros;
    }
}

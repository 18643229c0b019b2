package dev.engram.benchmarks.peers;

import dev.engram.benchmarks.DataFolder;
import dev.engram.benchmarks.ModelOption;
import dev.engram.index.Document;
import dev.engram.index.EngramException;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Order;
import dev.engram.ingest.Engram;
import dev.engram.ingest.IngestReport;
import dev.engram.ingest.Source;
import dev.engram.ingest.internal.text.TextLayout;
import dev.engram.ingest.io.TemporaryFolder;
import dev.engram.ingest.json.DocumentJson;
import dev.engram.ingest.json.UnknownFields;
import dev.engram.machine.Model;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/**
 * Both sides read the same paragraphs, one after the other, after loading their models and warming up on other
 * paragraphs. Engram's time runs until all is durable and can be searched; the peer only extracts.
 */
@Command(
        name = "openie",
        description = "Compares the speed of ingest with Stanford OpenIE's, on the films' paragraphs.",
        footer = "Each side has all the processors that this command has. Choose them with taskset.")
public final class OpenIeCommand implements Callable<Integer> {
    /** The sentences that each side warms up on, for each that is timed. */
    private static final double WARM_UP = 0.1;

    @Mixin
    DataFolder data = new DataFolder();

    @Mixin
    ModelOption modelOption = new ModelOption(Model.DEFAULT);

    @Option(names = "--sentences", description = "At least this many are timed, in whole paragraphs.")
    int sentences = 5000;

    @Spec
    CommandSpec spec = CommandSpec.create();

    private record Run(double seconds, long tuples) {}

    @Override
    public Integer call() throws IOException {
        if (sentences < 1) {
            throw new InvalidInputException("--sentences must be at least 1.");
        }
        Iterator<String> films = data.lines("films/documents.jsonl").iterator();
        List<Document> timed = take(films, sentences);
        List<Document> warmUp = take(films, Math.ceil(WARM_UP * sentences));
        int count = timed.stream().mapToInt(OpenIeCommand::sentencesIn).sum();
        int processors = Runtime.getRuntime().availableProcessors();

        PrintWriter out = spec.commandLine().getOut();
        out.printf(
                Locale.ROOT,
                "Model: %s. Paragraphs: %,d. Sentences: %,d. Processors: %d.%n",
                modelOption.name(),
                timed.size(),
                count,
                processors);
        out.printf("%-16s %9s %12s %9s%n", "", "Seconds", "Sentences/s", "Tuples");
        Run engram = engram(warmUp, timed);
        print("Engram", engram, count);
        Run peer = peer(warmUp, timed, processors);
        print("Stanford OpenIE", peer, count);
        out.printf(Locale.ROOT, "Engram's speed over Stanford OpenIE's: %.1f%n", peer.seconds() / engram.seconds());
        return 0;
    }

    private static List<Document> take(Iterator<String> lines, double sentences) {
        List<Document> documents = new ArrayList<>();
        int taken = 0;
        while (taken < sentences) {
            if (!lines.hasNext()) {
                throw new InvalidInputException("The films have too few sentences for these and the warm-up.");
            }
            Document document = DocumentJson.parse(lines.next(), DocumentJson::newId, UnknownFields.IGNORED);
            documents.add(document);
            taken += sentencesIn(document);
        }
        return documents;
    }

    private static int sentencesIn(Document document) {
        return TextLayout.read(document.text()).sentences().size();
    }

    private Run engram(List<Document> warmUp, List<Document> timed) {
        try (Model model = modelOption.load();
                TemporaryFolder folder = new TemporaryFolder();
                Engram engram = Engram.openOrCreate(folder.path().resolve("store"), model)) {
            ingest(engram, "warm-up", warmUp);
            engram.createSpace("timed");
            long start = System.nanoTime();
            IngestReport report = ingest(engram, "timed", timed);
            engram.read("timed", view -> view.search("film", 1, Order.END));
            return new Run(secondsSince(start), report.facts());
        }
    }

    private static IngestReport ingest(Engram engram, String space, List<Document> documents) {
        return engram.ingest(space, List.of(new Source.Given(documents.iterator())), false, problem -> {
            throw new EngramException(problem);
        });
    }

    private static Run peer(List<Document> warmUp, List<Document> timed, int processors) throws IOException {
        List<StanfordOpenIe> peers = new ArrayList<>();
        try {
            for (int i = 0; i < processors; i++) {
                peers.add(StanfordOpenIe.start());
            }
            extract(peers, warmUp);
            long start = System.nanoTime();
            long tuples = extract(peers, timed);
            return new Run(secondsSince(start), tuples);
        } finally {
            for (StanfordOpenIe peer : peers) {
                peer.close();
            }
        }
    }

    /** Deals the paragraphs out in turn, and returns the number of tuples. */
    private static long extract(List<StanfordOpenIe> peers, List<Document> documents) {
        List<CompletableFuture<Integer>> shares = IntStream.range(0, peers.size())
                .mapToObj(peer -> CompletableFuture.supplyAsync(
                        () -> peers.get(peer)
                                .extract(share(documents, peer, peers.size()))
                                .size(),
                        task -> new Thread(task, "openie-output").start()))
                .toList();
        return shares.stream().mapToLong(CompletableFuture::join).sum();
    }

    private static List<String> share(List<Document> documents, int first, int step) {
        return IntStream.iterate(first, i -> i < documents.size(), i -> i + step)
                .mapToObj(i -> documents.get(i).text())
                .toList();
    }

    private static double secondsSince(long start) {
        return (System.nanoTime() - start) / 1e9;
    }

    private void print(String name, Run run, int count) {
        spec.commandLine()
                .getOut()
                .printf(
                        Locale.ROOT,
                        "%-16s %9.2f %,12.0f %,9d%n",
                        name,
                        run.seconds(),
                        count / run.seconds(),
                        run.tuples());
    }
}

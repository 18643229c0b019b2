package dev.engram.benchmarks.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.engram.benchmarks.DataFolder;
import dev.engram.benchmarks.Resident;
import dev.engram.benchmarks.Timings;
import dev.engram.benchmarks.lifelong.Crowd;
import dev.engram.index.Document;
import dev.engram.index.EngramException;
import dev.engram.ingest.json.DocumentJson;
import dev.engram.machine.Model;
import dev.engram.machine.internal.layers.Batches;
import dev.engram.training.internal.english.answers.AnswerSet;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Each service has the heap that its own launcher gives it. Idle and busy stretches take turns, so that the store's growth favours neither. */
@Command(
        name = "serving",
        description =
                "Measures the memory of the service with the default model beside a release's, and its search while it ingests at full rate.",
        footer =
                "The exit status is 1 if it holds over half of the release's memory, or the 99th percentile is over three times the idle one.")
public final class ServingCommand implements Callable<Integer> {
    private static final int ASKED = 50;
    private static final int WRITERS = 2;
    private static final int DOCUMENTS = 200;
    private static final int ROUNDS = 3;

    /** More sentences a second than one core reads. */
    private static final int MOST_A_CORE = 2000;

    @Mixin
    DataFolder data = new DataFolder();

    @Option(
            names = "--release",
            required = true,
            description = "A checkout of a release, in which ./engram has been run.")
    Path release = Path.of("");

    @Option(names = "--rate", description = "Searches a second.")
    double rate = 30;

    @Option(names = "--seconds", description = "The length of each stretch.")
    int seconds = 10;

    @Override
    public Integer call() throws IOException {
        AnswerSet.Task task = AnswerSet.read("locomo", data.folder().resolve("locomo/test"))
                .tasks()
                .get(0);
        List<String> questions =
                task.questions().stream().map(AnswerSet.Posed::question).toList();
        double before;
        try (Server server =
                new Server(release.resolve("cli/target/quick/quarkus-app/quarkus-run.jar"), Model.DEFAULT, List.of())) {
            before = memory("The release", server, task.documents(), questions);
        }
        try (Server server = new Server(Server.ownJar(), Model.DEFAULT, List.of())) {
            double memory = memory("This build", server, task.documents(), questions) / before;
            System.out.printf(Locale.ROOT, "Memory ÷ the release's: %.2f.%n", memory);
            return slowing(server, questions) <= 3 && memory <= 0.5 ? 0 : 1;
        }
    }

    /** After it has taken a conversation and answered some questions. */
    private static double memory(String name, Server server, List<Document> conversation, List<String> questions) {
        // A release knows no threads.
        server.call("POST", "/documents", lines(conversation.stream().map(turn -> turn.withThread(null))));
        for (String question : Batches.spread(questions, ASKED)) {
            server.call(
                    "POST",
                    "/ask",
                    JsonNodeFactory.instance
                            .objectNode()
                            .put("question", question)
                            .toString());
        }
        double all = Resident.megabytesWithFiles(server.pid());
        System.out.printf(
                Locale.ROOT,
                "%s holds %,.0f MB, or %,.0f without mapped files.%n",
                name,
                all,
                Resident.megabytes(server.pid()));
        return all;
    }

    /** Returns the 99th percentile of search while ingesting, over that while idle. */
    private double slowing(Server server, List<String> questions) throws IOException {
        Iterator<Document> crowd = new Crowd(data.folder()).documents(1_000_000);
        // They are made beforehand, or this process's own work and pauses would count as the service's.
        Queue<String> bodies = Stream.generate(
                        () -> lines(Stream.generate(crowd::next).limit(DOCUMENTS)))
                .limit((ROUNDS + 1L) * seconds * Runtime.getRuntime().availableProcessors() * MOST_A_CORE / DOCUMENTS)
                .collect(Collectors.toCollection(ConcurrentLinkedQueue::new));
        IntPredicate write = number -> server.status("POST", "/documents", bodies.remove()) == 200;
        IntPredicate search = number -> server.status(
                        "GET", "/search?q=" + URLEncoder.encode(questions.get(number % questions.size()), UTF_8), "")
                == 200;
        Clients.inLoops(WRITERS, seconds, write);
        Clients.inLoops(2, 2.0 * seconds, search);
        Timings idle = new Timings();
        Timings busy = new Timings();
        Timings writes = new Timings();
        for (int round = 0; round < ROUNDS; round++) {
            // Merges go on for a while after the last write.
            Clients.atRate(rate, seconds / 4.0, search);
            idle.add(Clients.atRate(rate, seconds, search));
            CompletableFuture<Timings> writing = Clients.inBackground(() -> Clients.inLoops(WRITERS, seconds, write));
            busy.add(Clients.atRate(rate, seconds, search));
            writes.add(writing.join());
        }
        if (idle.wrong() + busy.wrong() + writes.wrong() > 0) {
            throw new EngramException("A request failed.");
        }
        double ratio = busy.percentile(99) / idle.percentile(99);
        System.out.printf(
                Locale.ROOT,
                "Search while idle: %s.%nWhile ingesting %,d sentences a second: %s.%np99 ingesting ÷ idle: %.2f.%n",
                idle,
                writes.count() * DOCUMENTS / ROUNDS / seconds,
                busy,
                ratio);
        return ratio;
    }

    private static String lines(Stream<Document> documents) {
        return documents
                .map(document -> DocumentJson.write(document).toString())
                .collect(Collectors.joining("\n"));
    }
}

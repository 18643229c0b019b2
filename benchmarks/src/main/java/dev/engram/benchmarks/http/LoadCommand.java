package dev.engram.benchmarks.http;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.google.errorprone.annotations.FormatMethod;
import dev.engram.benchmarks.Resident;
import dev.engram.benchmarks.Timings;
import dev.engram.benchmarks.lifelong.Form;
import dev.engram.benchmarks.lifelong.LifelongStory;
import dev.engram.benchmarks.lifelong.Task;
import dev.engram.machine.Model;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntPredicate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** One request in four replaces a document, and the others ask. Memory is read under load, many times. */
@Command(
        name = "load",
        description = "Keeps the service busy under a 512 MB heap, and then asks twice as much as it can do.",
        footer =
                "The exit status is 1 if a request fails, memory grows by more than a tenth, or it does not shed load and recover.")
public final class LoadCommand implements Callable<Integer> {
    private static final int HEAP = 512;
    private static final int IDS = 500;
    private static final int SENTENCES = 5;
    private static final int READINGS = 20;

    @Option(names = "--model", description = "A shipped name.")
    String model = Model.DEFAULT;

    @Option(names = "--clients", description = "Each sends a request when its last has been answered.")
    int clients = 64;

    @Option(names = "--seconds", description = "How long they go on, after a third as long to warm up.")
    int seconds = 600;

    @Spec
    CommandSpec spec = CommandSpec.create();

    private final LifelongStory story = new LifelongStory(Task.THINGS, Form.WIDE, SENTENCES, 1);
    private final List<String> texts = new ArrayList<>();
    private final List<String> questions = new ArrayList<>();
    private final Random random = new Random(1);

    @Override
    public Integer call() throws IOException {
        story.until(10L * IDS * SENTENCES).forEach(document -> texts.add(json("text", document.text())));
        story.questions(10 * IDS, 1).forEach(asked -> questions.add(json("question", asked.text())));
        try (Server server = new Server(model, HEAP)) {
            for (int id = 0; id < IDS; id++) {
                server.call("PUT", "/documents/" + id, texts.get(id));
            }
            IntPredicate request = number -> send(server) == 200;
            Timings warmUp = Clients.inLoops(clients, seconds / 3.0, request);

            double heapBefore = server.liveHeapMegabytes();
            CompletableFuture<Timings> running = Clients.inBackground(() -> Clients.inLoops(clients, seconds, request));
            double[] readings = new double[READINGS];
            for (int i = 0; i < READINGS; i++) {
                LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(seconds) / READINGS);
                readings[i] = Resident.megabytes(server.pid()) - HEAP;
            }
            Timings steady = running.join();
            double capacity = (double) steady.count() / seconds;
            long failed = warmUp.wrong() + steady.wrong();
            say(
                    "%d clients for %d s: %,.1f requests a second, %s. Failed: %d.",
                    clients, seconds, capacity, steady, failed);
            boolean level = isLevel("Live heap", heapBefore, server.liveHeapMegabytes());
            level &= isLevel(
                    "Native memory, in the first and the last fifth",
                    mean(readings, 0),
                    mean(readings, READINGS - READINGS / 5));
            return shedsAndRecovers(server, capacity) && level && failed == 0 ? 0 : 1;
        }
    }

    private boolean shedsAndRecovers(Server server, double capacity) {
        Timings served = new Timings();
        Timings shed = new Timings();
        Timings all = Clients.atRate(2 * capacity, seconds / 15.0, number -> {
            long start = System.nanoTime();
            int status = send(server);
            (status == 503 ? shed : served).record(System.nanoTime() - start, true);
            return status == 200 || status == 503;
        });
        say(
                "At twice that rate: %,d served (%s), %,d shed with 503 (%s). Failed: %d.",
                served.count(), served, shed.count(), shed, all.wrong());
        Timings after = Clients.atRate(capacity / 2, seconds / 30.0, number -> send(server) == 200);
        say("Then at half the rate: %s. Failed or shed: %d.", after, after.wrong());
        return shed.count() > 0 && all.wrong() + after.wrong() == 0;
    }

    private int send(Server server) {
        return random.nextInt(4) == 0
                ? server.status("PUT", "/documents/" + random.nextInt(IDS), texts.get(random.nextInt(texts.size())))
                : server.status("POST", "/ask", questions.get(random.nextInt(questions.size())));
    }

    private boolean isLevel(String what, double before, double after) {
        say("%s: %,.1f MB, then %,.1f MB (%+.1f%%).", what, before, after, 100 * (after / before - 1));
        return after <= 1.1 * before;
    }

    private static double mean(double[] readings, int from) {
        return Arrays.stream(readings, from, from + READINGS / 5).average().orElseThrow();
    }

    private static String json(String field, String text) {
        return JsonNodeFactory.instance.objectNode().put(field, text).toString();
    }

    @FormatMethod
    private void say(String format, Object... values) {
        spec.commandLine().getOut().println(String.format(Locale.ROOT, format, values));
    }
}

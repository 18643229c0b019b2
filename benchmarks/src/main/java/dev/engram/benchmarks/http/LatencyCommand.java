package dev.engram.benchmarks.http;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.engram.benchmarks.Timings;
import dev.engram.benchmarks.lifelong.Form;
import dev.engram.benchmarks.lifelong.LifelongStory;
import dev.engram.benchmarks.lifelong.Task;
import dev.engram.index.Document;
import dev.engram.ingest.json.DocumentJson;
import dev.engram.ingest.json.JsonFields;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Idle and busy stretches take turns, so that the store's growth and the machine's other work favour neither. */
@Command(
        name = "latency",
        description =
                "Compares questions over HTTP while ingesting at half of the greatest rate with questions while idle.",
        footer = "The exit status is 1 if the 99th percentile is more than five times the idle one.")
public final class LatencyCommand implements Callable<Integer> {
    private static final int SENTENCES = 100;
    private static final int DOCUMENTS = 10;
    private static final int WRITERS = 4;
    private static final int ROUNDS = 4;

    @Option(names = "--rate", description = "Questions a second.")
    double rate = 200;

    @Option(names = "--seconds", description = "The length of each stretch.")
    int seconds = 15;

    @Spec
    CommandSpec spec = CommandSpec.create();

    private final LifelongStory story = new LifelongStory(Task.THINGS, Form.WIDE, SENTENCES, 1);
    private final Iterator<Document> documents = story.until(Long.MAX_VALUE).iterator();

    @Override
    public Integer call() throws IOException {
        try (Server server = new Server("stories", 1024)) {
            IntPredicate write = number -> server.status("POST", "/documents", nextBody()) == 200;
            Clients.inLoops(WRITERS, seconds, write);
            double greatest = (double) Clients.inLoops(WRITERS, seconds, write).count() / seconds;

            // Only the answers about the past stay the same while the story goes on.
            List<LifelongStory.Asked> past = story.questions(40_000, 1).stream()
                    .filter(asked -> asked.asOf() != null)
                    .toList();
            AtomicInteger asked = new AtomicInteger();
            IntPredicate ask = number -> isAnswered(server, past.get(asked.getAndIncrement() % past.size()));
            Clients.inLoops(2, 2.0 * seconds, ask);

            Timings idle = new Timings();
            Timings busy = new Timings();
            Timings writes = new Timings();
            for (int round = 0; round < ROUNDS; round++) {
                // Merges go on for a while after the last write.
                Clients.atRate(rate, seconds / 2.0, ask);
                idle.add(Clients.atRate(rate, seconds, ask));
                CompletableFuture<Timings> writing =
                        Clients.inBackground(() -> Clients.atRate(greatest / 2, seconds, write));
                busy.add(Clients.atRate(rate, seconds, ask));
                writes.add(writing.join());
            }
            long wrong = idle.wrong() + busy.wrong() + writes.wrong();
            double ratio = busy.percentile(99) / idle.percentile(99);
            spec.commandLine()
                    .getOut()
                    .printf(
                            Locale.ROOT,
                            "Greatest rate: %,.0f sentences a second.%nIdle: %s.%nIngesting: %s.%np99 ingesting ÷ idle: %.2f. Wrong or failed: %d.%n",
                            greatest * SENTENCES * DOCUMENTS,
                            idle,
                            busy,
                            ratio,
                            wrong);
            return ratio <= 5 && wrong == 0 ? 0 : 1;
        }
    }

    private synchronized String nextBody() {
        return Stream.generate(documents::next)
                .limit(DOCUMENTS)
                .map(DocumentJson::write)
                .map(Object::toString)
                .collect(Collectors.joining("\n"));
    }

    private static boolean isAnswered(Server server, LifelongStory.Asked asked) {
        String request = JsonNodeFactory.instance
                .objectNode()
                .put("question", asked.text())
                .put("as_of", String.valueOf(asked.asOf()))
                .toString();
        return JsonFields.parse(server.call("POST", "/ask", request))
                .object()
                .at("/answers/0/text")
                .asText()
                .equalsIgnoreCase(asked.answers().get(0));
    }
}

package dev.engram.benchmarks.stream;

import dev.engram.ingest.io.TemporaryFolder;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The seed fixes the faults, their victims and each client's choices. Their timing is the machine's. */
@Command(
        name = "faults",
        description = "Harms encoders, nodes and the broker while writes flow, and then checks every replica.",
        footer = "The exit status is 1 if anything was lost, doubled or brought back, or if replicas differ.")
public final class FaultsCommand implements Callable<Integer> {
    private static final int SHOWN = 10;

    @Option(names = "--faults", description = "How many to inflict.")
    int count = 200;

    @Option(names = "--seed", description = "The same seed gives the same faults.")
    long seed = 1;

    @Option(names = "--jar", description = "The packaged command.")
    Path jar = Path.of(System.getProperty("engram.jar", "quarkus-run.jar"));

    @Option(names = "--model", description = "A shipped name.")
    String model = "stories";

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Override
    public Integer call() throws IOException {
        Random random = new Random(seed);
        List<Fault> schedule = Fault.schedule(count, random);
        try (TemporaryFolder folder = new TemporaryFolder();
                Fleet fleet = new Fleet(jar, model, folder.path())) {
            for (int i = 0; i < 2; i++) {
                fleet.addEncoder();
                fleet.addNode();
            }
            fleet.awaitHealth();
            Traffic traffic = new Traffic(fleet, seed);
            try (traffic) {
                inflict(schedule, fleet, random);
            }
            fleet.addNode();
            fleet.awaitHealth();
            List<String> faults = Audit.of(fleet, traffic);
            report(schedule, traffic, faults);
            return faults.isEmpty() ? 0 : 1;
        }
    }

    private void inflict(List<Fault> schedule, Fleet fleet, Random random) throws IOException {
        for (int i = 0; i < schedule.size(); i++) {
            // One fault in four comes while the fleet is still recovering from the last.
            if (random.nextInt(4) > 0) {
                fleet.awaitHealth();
            }
            Fleet.rest(200 + random.nextInt(1000));
            spec.commandLine().getErr().println("Fault " + (i + 1) + ": " + schedule.get(i));
            schedule.get(i).inflict(fleet, random.nextInt(2));
        }
        fleet.awaitHealth();
    }

    private void report(List<Fault> schedule, Traffic traffic, List<String> faults) {
        PrintWriter out = spec.commandLine().getOut();
        out.println("Faults: " + schedule.size() + " "
                + schedule.stream()
                        .collect(Collectors.groupingBy(fault -> fault, TreeMap::new, Collectors.counting())));
        Function<ToLongFunction<Client>, Long> total =
                measure -> traffic.clients.stream().mapToLong(measure).sum();
        out.printf(
                Locale.ROOT,
                "Writes and deletes: %,d acknowledged and %,d not, on %,d ids. Reads on another node, with after: %,d."
                        + " Unreadable records: %,d.%n",
                total.apply(client -> client.acknowledged),
                total.apply(client -> client.doubtful),
                total.apply(client -> client.expected.size()),
                total.apply(client -> client.probes),
                traffic.unreadable.size());
        faults.stream().limit(SHOWN).forEach(out::println);
        out.println("Violations on three replicas: " + faults.size());
    }
}

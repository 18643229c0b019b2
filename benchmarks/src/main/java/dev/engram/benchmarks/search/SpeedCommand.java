package dev.engram.benchmarks.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.engram.index.EngramException;
import dev.engram.ingest.io.TemporaryFolder;
import dev.engram.training.internal.english.search.SearchSet;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "speed",
        description = "Times ingest, search and questions with the default model beside another build.")
public final class SpeedCommand implements Callable<Integer> {
    @Mixin
    SearchData data = new SearchData();

    @Option(
            names = "--release",
            required = true,
            description = "A checkout of a release, in which ./engram has been run.")
    Path release = Path.of("");

    @Parameters(paramLabel = "SET")
    List<String> names = List.of("locomo/dev", "edits/dev");

    @Option(names = "--questions", description = "So many of each set are timed.")
    int asked = 200;

    /** A probe's figures, by their kind. */
    private record Speed(Map<String, List<Double>> figures) {
        double[] sorted(String... kinds) {
            return Stream.of(kinds)
                    .flatMap(kind -> figures.getOrDefault(kind, List.of()).stream())
                    .mapToDouble(figure -> figure)
                    .sorted()
                    .toArray();
        }

        double percentile(int percent, String... kinds) {
            double[] all = sorted(kinds);
            return all.length == 0 ? Double.NaN : all[all.length * percent / 100];
        }

        double question(int percent) {
            return percentile(percent, "fact", "chain", "read");
        }
    }

    @Override
    public Integer call() throws IOException, InterruptedException, URISyntaxException {
        Path jars = release.resolve("cli/target/quick/quarkus-app/lib");
        if (!Files.isDirectory(jars)) {
            throw new EngramException(release + " has not been built. Run ./engram --version there.");
        }
        Path own = Path.of(SpeedProbe.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        String released = String.join(File.pathSeparator, jars + "/main/*", jars + "/boot/*", own.toString());
        System.out.println("| Set | Measure | This build | The release | Ratio |\n|---|---|---|---|---|");
        for (String name : names) {
            List<SearchSet.Task> tasks = data.set(name).tasks();
            Speed before = probe(released, tasks);
            Speed now = probe(System.getProperty("java.class.path"), tasks);
            print(name, "Sentences a second", now.percentile(0, "ingest"), before.percentile(0, "ingest"));
            print(name, "Median search, ms", now.percentile(50, "search"), before.percentile(50, "search"));
            print(name, "Median question, ms", now.question(50), before.question(50));
            print(name, "95th percentile, ms", now.question(95), before.question(95));
            for (String kind : List.of("fact", "chain")) {
                print(
                        name,
                        "Median of the " + now.sorted(kind).length + " that a " + kind
                                + " settles, beside that of all, ms",
                        now.percentile(50, kind),
                        before.question(50));
            }
        }
        return 0;
    }

    private static void print(String set, String measure, double now, double before) {
        System.out.printf(Locale.ROOT, "| %s | %s | %,.1f | %,.1f | %.2f |%n", set, measure, now, before, now / before);
    }

    private Speed probe(String classPath, List<SearchSet.Task> tasks) throws IOException, InterruptedException {
        try (TemporaryFolder folder = new TemporaryFolder()) {
            Path questions = Files.write(
                    folder.path().resolve("questions"),
                    IntStream.range(0, tasks.size())
                            .boxed()
                            .flatMap(i -> tasks.get(i).queries().stream().map(query -> i + " " + query.text()))
                            .toList());
            Path log = folder.path().resolve("log");
            List<String> command = new ArrayList<>(List.of(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-Xmx1g",
                    "-cp",
                    classPath,
                    SpeedProbe.class.getName(),
                    folder.path().resolve("store").toString(),
                    questions.toString(),
                    Integer.toString(asked)));
            tasks.forEach(task -> command.add(task.documents().toString()));
            Process child =
                    new ProcessBuilder(command).redirectError(log.toFile()).start();
            String figures = new String(child.getInputStream().readAllBytes(), UTF_8);
            if (child.waitFor() != 0) {
                throw new EngramException("A probe failed: " + Files.readString(log));
            }
            return new Speed(figures.lines()
                    .map(line -> line.split(" ", 2))
                    .collect(Collectors.groupingBy(
                            line -> line[0],
                            Collectors.mapping(line -> Double.valueOf(line[1]), Collectors.toList()))));
        }
    }
}

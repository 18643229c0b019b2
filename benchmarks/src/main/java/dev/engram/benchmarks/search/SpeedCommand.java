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
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "speed",
        description =
                "Times ingest, search and questions with the default model beside another build, on the first space of each set.")
public final class SpeedCommand implements Callable<Integer> {
    @Mixin
    SearchData data = new SearchData();

    @Option(
            names = "--release",
            required = true,
            description = "A checkout of a release, in which ./engram has been run.")
    Path release = Path.of("");

    @Parameters(paramLabel = "SET")
    List<String> names = List.of("locomo/dev", "retrieval/dev", "multihop/dev", "edits/dev", "handbooks/dev");

    private record Speed(double sentencesPerSecond, double searchMilliseconds, double questionMilliseconds) {}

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
        System.out.println(
                "| Set | Sentences a second | The release's | Ratio | Median search, ms | The release's | Ratio | Median question, ms | The release's | Ratio |\n|---|---|---|---|---|---|---|---|---|---|");
        for (String name : names) {
            SearchSet.Task task = data.set(name).tasks().get(0);
            Speed before = probe(released, task);
            Speed now = probe(System.getProperty("java.class.path"), task);
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %.0f | %.0f | %.2f | %.2f | %.2f | %.2f | %.0f | %.0f | %.2f |%n",
                    name,
                    now.sentencesPerSecond(),
                    before.sentencesPerSecond(),
                    now.sentencesPerSecond() / before.sentencesPerSecond(),
                    now.searchMilliseconds(),
                    before.searchMilliseconds(),
                    now.searchMilliseconds() / before.searchMilliseconds(),
                    now.questionMilliseconds(),
                    before.questionMilliseconds(),
                    now.questionMilliseconds() / before.questionMilliseconds());
        }
        return 0;
    }

    private static Speed probe(String classPath, SearchSet.Task task) throws IOException, InterruptedException {
        try (TemporaryFolder folder = new TemporaryFolder()) {
            Path questions = Files.write(
                    folder.path().resolve("questions"),
                    task.queries().stream().map(SearchSet.Query::text).toList());
            Path log = folder.path().resolve("log");
            Process child = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-Xmx1g",
                            "-cp",
                            classPath,
                            SpeedProbe.class.getName(),
                            folder.path().resolve("store").toString(),
                            task.documents().toString(),
                            questions.toString())
                    .redirectError(log.toFile())
                    .start();
            String[] figures = new String(child.getInputStream().readAllBytes(), UTF_8)
                    .strip()
                    .split(" ", -1);
            if (child.waitFor() != 0) {
                throw new EngramException("A probe failed: " + Files.readString(log));
            }
            return new Speed(
                    Double.parseDouble(figures[0]), Double.parseDouble(figures[1]), Double.parseDouble(figures[2]));
        }
    }
}

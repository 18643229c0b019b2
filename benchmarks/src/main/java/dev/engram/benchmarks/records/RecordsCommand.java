package dev.engram.benchmarks.records;

import dev.engram.ingest.Engram;
import dev.engram.ingest.RecordMapping;
import dev.engram.ingest.io.TemporaryFolder;
import dev.engram.machine.AskOptions;
import dev.engram.machine.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "records",
        description =
                "Asks about generated event streams at the default confidence, each stream in a space of its own.")
public final class RecordsCommand implements Callable<Integer> {
    private static final int EACH = 3;

    @Parameters(paramLabel = "FOLDER", description = "Such as benchmarks/records/dev.")
    Path folder = Path.of("");

    @Option(names = "--failures", description = "Prints each question that went wrong.")
    boolean showsFailures;

    private final List<Outcome> outcomes = new ArrayList<>();

    private record Outcome(String operation, boolean right, boolean wrong) {}

    @Override
    public Integer call() throws IOException {
        try (TemporaryFolder store = new TemporaryFolder();
                Engram engram = Engram.openOrCreate(store.path(), null);
                Stream<Path> files = Files.list(folder)) {
            for (Path file : files.sorted().toList()) {
                ask(engram, String.valueOf(file.getFileName()), StreamKind.read(file));
            }
        }
        print("all", outcomes);
        outcomes.stream()
                .collect(Collectors.groupingBy(Outcome::operation, TreeMap::new, Collectors.toList()))
                .forEach(RecordsCommand::print);
        return 0;
    }

    private void ask(Engram engram, String space, List<StreamKind> kinds) {
        Random random = new Random(1);
        Map<String, GeneratedStream> streams = new LinkedHashMap<>();
        for (StreamKind kind : kinds) {
            GeneratedStream stream = new GeneratedStream(kind, streams, random);
            streams.put(kind.collection(), stream);
            engram.writeRecords(
                    space,
                    stream.events.toString(),
                    RecordMapping.NONE
                            .withEntityFrom("/" + kind.keyField().replace('.', '/'))
                            .withTimeFrom("/ts")
                            .withCollection(kind.collection()));
        }
        for (GeneratedStream stream : streams.values()) {
            stream.kind
                    .questions()
                    .forEach(template -> new StreamQuestions(stream, random)
                            .of(template, EACH)
                            .forEach(posed -> ask(engram, space, posed)));
        }
    }

    private void ask(Engram engram, String space, StreamQuestions.Posed posed) {
        Reply reply = engram.ask(space, posed.question(), AskOptions.DEFAULT);
        Set<String> given = reply.answers().stream()
                .map(answer -> answer.text().replaceFirst("(?<=^\\d{4}-\\d\\d-\\d\\d)T.*", ""))
                .collect(Collectors.toSet());
        boolean right = given.equals(posed.answers());
        outcomes.add(new Outcome(posed.operation(), right, !right && !given.isEmpty()));
        if (showsFailures && !right) {
            Reply guess = engram.ask(space, posed.question(), AskOptions.DEFAULT.withMinConfidence(0));
            System.out.println((given.isEmpty() ? "Withheld: " : "Wrong: ") + posed.question() + " " + posed.answers()
                    + ": " + guess.program() + " gave "
                    + guess.answers().stream()
                            .limit(2)
                            .map(answer -> answer.text() + " " + answer.confidence())
                            .toList());
        }
    }

    private static void print(String group, List<Outcome> some) {
        System.out.printf(
                Locale.ROOT,
                "%-8s %3d questions: %5.1f%% right, %5.1f%% wrong%n",
                group,
                some.size(),
                100.0 * some.stream().filter(Outcome::right).count() / some.size(),
                100.0 * some.stream().filter(Outcome::wrong).count() / some.size());
    }
}

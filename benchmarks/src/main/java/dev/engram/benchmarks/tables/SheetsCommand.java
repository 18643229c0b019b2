package dev.engram.benchmarks.tables;

import dev.engram.benchmarks.Quiz;
import dev.engram.index.Space;
import dev.engram.ingest.Engram;
import dev.engram.ingest.Source;
import dev.engram.ingest.evaluation.Scorer;
import dev.engram.ingest.internal.TemporaryFolder;
import dev.engram.machine.Model;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "sheets",
        description = "Scores a model on plain questions about everyday sheets, which share a space with prose.")
public final class SheetsCommand implements Callable<Integer> {
    @Parameters(description = "benchmarks/sheets/dev, or test.")
    Path folder = Path.of("");

    @Option(names = "--model", description = "A shipped model's name, or a file.")
    String modelName = "english";

    @Option(names = "--failures", description = "Prints each question that went wrong.")
    boolean failures;

    @Override
    public Integer call() throws IOException {
        Quiz quiz = new Quiz(List.of(Scorer.TABLES, Scorer.SQUAD), failures);
        try (Model model = Model.load(modelName);
                TemporaryFolder store = new TemporaryFolder();
                Engram engram = Engram.openOrCreate(store.path(), model)) {
            engram.ingest(Space.DEFAULT, List.of(Source.of(folder.resolve("documents"))), false, System.err::println);
            quiz.ask(engram, Space.DEFAULT, folder.resolve("questions.jsonl"));
        }
        quiz.print();
        return 0;
    }
}

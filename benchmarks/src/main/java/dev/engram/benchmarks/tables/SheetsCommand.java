package dev.engram.benchmarks.tables;

import dev.engram.benchmarks.ModelOption;
import dev.engram.benchmarks.Quiz;
import dev.engram.index.Space;
import dev.engram.ingest.Engram;
import dev.engram.ingest.Source;
import dev.engram.ingest.io.TemporaryFolder;
import dev.engram.machine.Model;
import dev.engram.training.Scorer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "sheets",
        description = "Scores a model on plain questions about everyday sheets, which share a space with prose.")
public final class SheetsCommand implements Callable<Integer> {
    @Parameters(description = "benchmarks/sheets/dev, or test.")
    Path folder = Path.of("");

    @Mixin
    ModelOption modelOption = new ModelOption(Model.DEFAULT);

    @Mixin
    Quiz quiz = new Quiz(List.of(Scorer.TABLES, Scorer.SQUAD));

    @Override
    public Integer call() throws IOException {

        try (Model model = modelOption.load();
                TemporaryFolder store = new TemporaryFolder();
                Engram engram = Engram.openOrCreate(store.path(), model)) {
            engram.ingest(Space.DEFAULT, List.of(Source.of(folder.resolve("documents"))), false, System.err::println);
            quiz.ask(engram, Space.DEFAULT, folder.resolve("questions.jsonl"));
        }
        quiz.print();
        return 0;
    }
}

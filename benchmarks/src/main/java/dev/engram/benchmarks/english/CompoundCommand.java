package dev.engram.benchmarks.english;

import dev.engram.benchmarks.ModelOption;
import dev.engram.benchmarks.Quiz;
import dev.engram.ingest.Engram;
import dev.engram.ingest.io.TemporaryFolder;
import dev.engram.machine.Model;
import dev.engram.training.QuestionFile;
import dev.engram.training.Scorer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "compound", description = "Scores a model on two-hop, list and count questions over prose.")
public final class CompoundCommand implements Callable<Integer> {
    @Parameters(description = "benchmarks/compound/dev, or test.")
    Path folder = Path.of("");

    @Mixin
    ModelOption modelOption = new ModelOption(Model.DEFAULT);

    @Mixin
    Quiz quiz = new Quiz(List.of(Scorer.SQUAD));

    @Override
    public Integer call() throws IOException {

        try (Model model = modelOption.load();
                TemporaryFolder store = new TemporaryFolder();
                Engram engram = Engram.openOrCreate(store.path(), model);
                Stream<Path> files = Files.list(folder)) {
            for (Path file : files.sorted().toList()) {
                String space = "world-" + engram.spaces().size();
                engram.write(space, QuestionFile.read(file, System.err::println).documents());
                quiz.ask(engram, space, file);
            }
        }
        quiz.print();
        return 0;
    }
}

package dev.engram.cli;

import dev.engram.index.EngramException;
import dev.engram.ingest.Source;
import dev.engram.ingest.io.FileFailure;
import dev.engram.machine.Model;
import dev.engram.machine.Reply;
import dev.engram.training.Evaluation;
import dev.engram.training.Match;
import dev.engram.training.QuestionFile;
import dev.engram.training.Scorer;
import dev.engram.training.Scores;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "eval",
        description = "Score a model on questions, through a temporary store and the real answering path.",
        footer = Main.EXAMPLE + "eval --model stories --json questions.jsonl")
final class EvalCommand implements Callable<Integer> {
    @Mixin
    QuestionOptions questions = new QuestionOptions();

    @Mixin
    AnswerOptions answers = new AnswerOptions();

    @Option(
            names = "--model",
            required = true,
            paramLabel = "MODEL",
            description = "A shipped model's name, or a file.")
    String model = "";

    @Option(
            names = "--match",
            paramLabel = "MATCH",
            description = "set, any or sequence. Default: set, or any with --scorer squad.")
    @Nullable
    Match match;

    @Option(names = "--scorer", paramLabel = "SCORER", description = "exact, squad or tables. Default: exact")
    Scorer scorer = Scorer.EXACT;

    @Option(
            names = "--predictions",
            paramLabel = "FILE",
            description = "Write an answer object a line, in the questions' order.")
    @Nullable
    Path predictions;

    @Option(names = "--json", description = "Print one JSON object.")
    boolean json;

    private final Reporter reporter = new Reporter();
    private int asked;

    @Override
    public Integer call() {
        if (predictions != null) {
            questions.refuseToOverwrite(predictions);
        }
        List<Source> documents = questions.sources();
        List<QuestionFile> files = questions.read(reporter);
        Evaluation evaluation = new Evaluation(
                answers.applyTo(Evaluation.DEFAULT.options()), scorer, match == null ? scorer.usualMatch() : match);
        try (Model loaded = Model.load(model);
                Writer written = predictions == null ? Writer.nullWriter() : Files.newBufferedWriter(predictions)) {
            print(evaluation.score(loaded, files, documents, reporter, (question, reply) -> keep(reply, written)));
        } catch (IOException e) {
            throw cannotWrite(e);
        }
        return reporter.exitStatus();
    }

    private void keep(Reply reply, Writer written) {
        reporter.progress.show("Asked so far: " + Terminal.count(++asked, "question"));
        try {
            written.write(Terminal.json(reply) + "\n");
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    private EngramException cannotWrite(IOException failure) {
        return new EngramException("Cannot write " + predictions + ": " + FileFailure.reason(failure), failure);
    }

    private void print(Scores scores) {
        if (json) {
            Terminal.printJson(scores);
            return;
        }
        Terminal.print("Questions  " + scores.questions());
        Terminal.print("Answered   " + Terminal.percent(scores.answered()));
        Terminal.print("Accuracy   " + Terminal.percent(scores.accuracy()));
        Terminal.print("Hits at 1  " + Terminal.percent(scores.hitsAt1()));
        Terminal.print("F1         " + Terminal.percent(scores.f1()));
    }
}

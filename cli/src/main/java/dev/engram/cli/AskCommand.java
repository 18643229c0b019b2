package dev.engram.cli;

import dev.engram.index.EngramException;
import dev.engram.index.InvalidInputException;
import dev.engram.ingest.io.FileFailure;
import dev.engram.ingest.io.Lines;
import dev.engram.ingest.json.JsonFields;
import dev.engram.machine.AskOptions;
import dev.engram.machine.Reply;
import dev.engram.query.client.SpaceClient;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "ask",
        description = "Answer a question, with the sentences and the program that the answer rests on.",
        footer = Main.EXAMPLE + "ask --as-of 2026-03-02 \"Where is the lantern?\"")
final class AskCommand implements Callable<Integer> {
    @Mixin
    SpaceOptions space = new SpaceOptions();

    @Mixin
    ReplyOptions reply = new ReplyOptions();

    @Mixin
    AnswerOptions answers = new AnswerOptions();

    @Option(
            names = "--batch",
            paramLabel = "FILE",
            description =
                    "Read a question (text or JSON) a line, and print an answer object a line. - is standard input.")
    @Nullable
    String batch;

    @Parameters(paramLabel = "QUESTION", description = "In quotes, or as separate words.")
    List<String> words = List.of();

    @Override
    public Integer call() {
        String question = String.join(" ", words);
        if (question.isBlank() == (batch == null)) {
            throw new WrongUsageException("Give either a QUESTION or --batch FILE.");
        }
        AskOptions options = answers.applyTo(reply.askOptions());
        if (batch != null) {
            String file = batch;
            return space.use(client -> askEach(client, file, options));
        }
        reply.print(space.use(client -> client.ask(question, options)));
        return 0;
    }

    /** A malformed line gets an object too, so that the answers stay in step with the questions. */
    private int askEach(SpaceClient client, String file, AskOptions options) {
        Reporter reporter = new Reporter();
        boolean piped = file.equals("-");
        try (InputStream input = piped ? System.in : Files.newInputStream(Path.of(file))) {
            Lines.forEach(
                    input,
                    piped ? "standard input" : file,
                    problem -> {
                        reporter.problem(problem);
                        Terminal.printJson(Map.of("error", problem, "answers", List.of()));
                    },
                    (line, number) -> {
                        if (!line.isBlank()) {
                            Terminal.printJson(ask(client, line.strip(), options));
                        }
                    });
        } catch (IOException e) {
            throw new EngramException(file + ": " + FileFailure.reason(e), e);
        }
        return reporter.exitStatus();
    }

    private Reply ask(SpaceClient client, String line, AskOptions options) {
        if (!line.startsWith("{")) {
            return client.ask(line, options);
        }
        JsonFields fields = JsonFields.parse(line);
        String question = fields.text("question");
        if (question == null) {
            throw new InvalidInputException("\"question\" is missing");
        }
        Instant asOf = fields.time("as_of");
        AskOptions own = fields.has("table") ? options.withTable(fields.label("table")) : options;
        return client.ask(question, asOf == null ? own : own.withAsOf(asOf));
    }
}

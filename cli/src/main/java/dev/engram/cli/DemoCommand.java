package dev.engram.cli;

import static java.util.Objects.requireNonNull;

import dev.engram.index.EngramException;
import dev.engram.index.Space;
import dev.engram.index.Times;
import dev.engram.ingest.Engram;
import dev.engram.ingest.IngestReport;
import dev.engram.ingest.Source;
import dev.engram.ingest.io.FileFailure;
import dev.engram.ingest.io.TemporaryFolder;
import dev.engram.machine.AskOptions;
import dev.engram.machine.ContextOptions;
import dev.engram.query.client.ReplyText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

@Command(
        name = "demo",
        description = "Ingest the examples into a temporary store, and ask about them.",
        footer = Main.EXAMPLE + "demo")
final class DemoCommand implements Runnable {
    private static final List<String> EXAMPLES = List.of("conversation.jsonl", "handbook.md", "updates.jsonl");

    private record Step(
            String remark, String question, @Nullable String asOf) {}

    private static final List<Step> STEPS = List.of(
            new Step("A short answer, with the sentence that it came from.", "How long are backups kept?", null),
            new Step("\"She\" is resolved through the sentence before.", "Where does Marta Lindqvist live?", null),
            new Step("A newer sentence replaces an older one, in other words.", "Who owns billing?", null),
            new Step("The same question, as of an earlier day.", "Who owns billing?", "2026-03-01"),
            new Step("\"I\" is the speaker.", "Where does Ravi work?", "2026-03-01"),
            new Step("That fact has ended since, so Engram does not give it.", "Where does Ravi work?", null));

    @Override
    public void run() {
        try (TemporaryFolder folder = new TemporaryFolder();
                Engram engram = Engram.openOrCreate(folder.path().resolve("store"), null)) {
            Source examples = Source.of(unpack(folder.path().resolve("examples")));
            IngestReport report = engram.ingest(Space.DEFAULT, List.of(examples), false, Terminal::note);
            Terminal.print("$ engram ingest examples");
            Terminal.print("Stored " + new Reporter().counts(report) + ".");
            STEPS.forEach(step -> show(engram, step));
            showContext(engram);
        }
        Terminal.print("");
        Terminal.print("That store was temporary. Run the same commands to make one that stays, in ./engram-data.");
    }

    private static void show(Engram engram, Step step) {
        AskOptions options = AskOptions.DEFAULT;
        String flag = "";
        if (step.asOf() != null) {
            options = options.withAsOf(Times.parse(step.asOf()));
            flag = "--as-of " + step.asOf() + " ";
        }
        Terminal.print("");
        Terminal.print("# " + step.remark());
        Terminal.print("$ engram ask " + flag + "\"" + step.question() + "\"");
        ReplyText.lines(engram.ask(Space.DEFAULT, step.question(), options)).forEach(Terminal::print);
    }

    private static void showContext(Engram engram) {
        String question = "Which pets does Ines have?";
        Terminal.print("");
        Terminal.print("# For a language model of your own: the passages to read, found by meaning.");
        Terminal.print("$ engram context --budget 100 \"" + question + "\"");
        engram.context(Space.DEFAULT, question, ContextOptions.DEFAULT.withBudget(100))
                .text()
                .lines()
                .forEach(Terminal::print);
    }

    private static Path unpack(Path folder) {
        try {
            Files.createDirectory(folder);
            for (String name : EXAMPLES) {
                try (InputStream example = requireNonNull(DemoCommand.class.getResourceAsStream("/examples/" + name))) {
                    Files.copy(example, folder.resolve(name));
                }
            }
            return folder;
        } catch (IOException e) {
            throw new EngramException("Cannot unpack the examples in " + folder + ": " + FileFailure.reason(e), e);
        }
    }
}

package dev.engram.cli;

import dev.engram.index.EngramException;
import dev.engram.index.Tuple;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "retract",
        description = "Take back one wrong fact, or a link between two names. Its document stays as it was written.",
        footer = Main.EXAMPLE + "retract Omar 'works in' Lisbon%n  engram retract Kit 'also called' 'Katherine Moll'")
final class RetractCommand implements Runnable {
    @Mixin
    SpaceOptions space = new SpaceOptions();

    @Option(names = "--document", paramLabel = "ID", description = "Only from this document. Default: from all.")
    @Nullable
    String document;

    @Option(names = "--undo", description = "Bring a retracted fact back.")
    boolean undo;

    @Parameters(index = "0", paramLabel = "SUBJECT", description = "As facts and profile show it, like the other two.")
    String subject = "";

    @Parameters(index = "1", paramLabel = "RELATION", description = "For a link between names: also called")
    String relation = "";

    @Parameters(index = "2", paramLabel = "OBJECT")
    String object = "";

    @Override
    public void run() {
        if (undo && document != null) {
            throw new WrongUsageException("--undo brings a fact back in every document, and takes no --document.");
        }
        Tuple fact = Tuple.of(subject, relation, object);
        if (undo) {
            Terminal.print(space.use(client -> client.restore(fact)) ? "Restored." : "It was not retracted.");
        } else if (space.use(client -> client.retract(fact, document)) > 0) {
            Terminal.print("Retracted.");
        } else {
            throw new EngramException(
                    "No sentence gives this fact now. Give its three parts as engram facts shows them. To correct a table or a record, write it again.");
        }
    }
}

package dev.engram.cli;

import dev.engram.index.EngramException;
import dev.engram.ingest.Engram;
import dev.engram.ingest.internal.text.Lines;
import dev.engram.machine.Model;
import dev.engram.query.client.LocalSpace;
import dev.engram.query.client.SpaceClient;
import dev.engram.query.mcp.Mcp;
import dev.engram.query.mcp.Memory;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "mcp",
        description = "Be an agent's memory: speak the Model Context Protocol on standard input and output.",
        footer = Main.EXAMPLE + "mcp --store ~/engram-data --space notes")
final class McpCommand implements Runnable {
    @Mixin
    SpaceOptions space = new SpaceOptions();

    @Mixin
    ModelOption model = new ModelOption();

    @Option(names = "--read-only", description = "Refuse remember and forget.")
    boolean readOnly;

    @Override
    public void run() {
        try (Model named = model.load()) {
            space.store.run(
                    () -> Engram.openOrCreate(space.store.folder(), named),
                    engram -> {
                        ModelOption.refuseIfBoundToAnother(engram, space.name, named);
                        converse(new LocalSpace(engram, space.name));
                    },
                    remote -> {
                        RemoteSpace served = new RemoteSpace(remote, space.name);
                        if (named != null && !readOnly) {
                            served.create(named);
                        }
                        converse(served);
                    });
        }
    }

    /** One message a line, until the input ends. */
    private void converse(SpaceClient client) {
        Mcp mcp = new Mcp();
        Memory memory = new Memory(client, readOnly ? "This memory is read-only." : null);
        try {
            Lines.forEach(
                    System.in,
                    "standard input",
                    Terminal::note,
                    (line, number) -> mcp.respond(line, memory).ifPresent(Terminal::printJson));
        } catch (IOException e) {
            throw new EngramException("Cannot read standard input: " + e.getMessage(), e);
        }
    }
}

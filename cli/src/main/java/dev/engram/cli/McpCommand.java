package dev.engram.cli;

import dev.engram.index.EngramException;
import dev.engram.index.Space;
import dev.engram.index.StoreInUseException;
import dev.engram.ingest.Engram;
import dev.engram.ingest.io.Lines;
import dev.engram.machine.Model;
import dev.engram.query.access.Right;
import dev.engram.query.client.SpaceClient;
import dev.engram.query.mcp.Mcp;
import dev.engram.query.mcp.Scope;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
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

    @Option(names = "--read-only", description = "Refuse remember, retract and forget.")
    boolean readOnly;

    @Option(names = "--users", description = "Let each call name a user, and work on that user's space.")
    boolean users;

    @Override
    public void run() {
        if (users && Space.userOf(space.name).isPresent()) {
            throw new WrongUsageException("Give either --user or --users.");
        }
        try (Model named = model.load()) {
            space.store.service().ifPresentOrElse(service -> throughService(service, named), () -> onStore(named));
        }
    }

    private void throughService(Remote service, @Nullable Model named) {
        RemoteSpace served = new RemoteSpace(service, space.name);
        if (named != null && !readOnly) {
            served.create(named);
        }
        converse(name -> name.equals(space.name) ? served : new RemoteSpace(service, name));
    }

    private void onStore(@Nullable Model named) {
        Path folder = space.store.folder();
        try (SharedStore store = new SharedStore(folder, () -> open(folder, named))) {
            SharedSpace shared = new SharedSpace(store, space.name, named, !readOnly);
            try {
                shared.check();
            } catch (StoreInUseException e) {
                // An agent starts this only once, so each call tries again.
                Terminal.note(String.valueOf(e.getMessage()));
            }
            converse(name ->
                    (name.equals(space.name) ? shared : new SharedSpace(store, name, null, !readOnly)).client());
        }
    }

    /** Nobody runs commands on an agent's memory, so it upgrades itself. */
    private Engram open(Path folder, @Nullable Model named) {
        Engram engram = Engram.openOrCreate(folder, named);
        if (!readOnly) {
            engram.operations().startUpgrade(Terminal::note);
        }
        return engram;
    }

    /** One message a line, until the input ends. */
    private void converse(Function<String, SpaceClient> opening) {
        Mcp mcp = new Mcp(users);
        // A client is kept for the position of its last write.
        Map<String, SpaceClient> clients = new HashMap<>();
        Scope scope = new Scope(
                space.name,
                name -> clients.computeIfAbsent(name, opening),
                (right, name) ->
                        Optional.of("This memory is read-only.").filter(reason -> readOnly && right != Right.READ));
        try {
            Lines.forEach(
                    System.in,
                    "standard input",
                    Terminal::note,
                    (line, number) -> mcp.respond(line, scope).ifPresent(Terminal::printJson));
        } catch (IOException e) {
            throw new EngramException("Cannot read standard input: " + e.getMessage(), e);
        }
    }
}

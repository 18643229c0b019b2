package dev.engram.cli;

import static java.util.Objects.requireNonNull;

import dev.engram.index.Document;
import dev.engram.index.EngramException;
import dev.engram.index.Metadata;
import dev.engram.index.Space;
import dev.engram.ingest.Engram;
import dev.engram.ingest.json.Mem0Json;
import dev.engram.query.client.LocalSpace;
import dev.engram.query.client.SpaceClient;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Stores what Mem0's get_all gave. Its users must not mix, so each gets a space, unless the file has one user and a space was chosen. */
final class Mem0Import {
    /** In memories. */
    private static final int BATCH = 200;

    private Mem0Import() {}

    static void run(Path file, SpaceOptions space, Metadata metadata) {
        Map<String, List<Document>> byUser = Mem0Json.read(file);
        if (space.isChosen && byUser.size() > 1) {
            throw new EngramException(file + " has the memories of " + byUser.size()
                    + " users. Leave out --space and --user, and each gets a space.");
        }
        Map<String, String> spaces = byUser.keySet().stream()
                .collect(Collectors.toMap(
                        user -> user, user -> space.isChosen || user.isEmpty() ? space.name : Space.ofUser(user)));
        Consumer<Function<String, SpaceClient>> writing = clients -> byUser.forEach((user, memories) -> {
            String name = requireNonNull(spaces.get(user));
            SpaceClient client = clients.apply(name);
            for (int start = 0; start < memories.size(); start += BATCH) {
                client.write(memories.subList(start, Math.min(memories.size(), start + BATCH)).stream()
                        .map(memory -> memory.withMetadata(memory.metadata().plus(metadata)))
                        .toList());
            }
            Terminal.print("Stored " + Terminal.count(memories.size(), "document") + " in the space " + name + "."
                    + (name.equals(space.name) ? "" : " Reach it with --user " + user));
        });
        space.store.run(
                () -> Engram.openOrCreate(space.store.folder(), null),
                engram -> writing.accept(name -> new LocalSpace(engram, name)),
                remote -> writing.accept(name -> new RemoteSpace(remote, name)));
    }
}

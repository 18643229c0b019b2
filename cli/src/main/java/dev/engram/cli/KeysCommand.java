package dev.engram.cli;

import dev.engram.index.SpacePatterns;
import dev.engram.query.access.Grant;
import dev.engram.query.access.KeyFile;
import dev.engram.query.access.Right;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "keys",
        description = "Add, list and remove the API keys of a file. A running service follows within a second.",
        footer = Main.EXAMPLE + "keys add agent --keys keys.jsonl --right write --spaces 'team-*'")
final class KeysCommand {
    static final class File {
        @Option(names = "--keys", required = true, paramLabel = "FILE", description = "The file of keys.")
        Path path = Path.of("");
    }

    @Command(
            name = "add",
            description = "Make a key and print it. The file keeps only its hash.",
            footer = Main.EXAMPLE + "keys add agent --keys keys.jsonl --right write --spaces 'team-*'")
    void add(
            @Mixin File file,
            @Option(names = "--right", required = true, paramLabel = "RIGHT", description = "read, write or admin")
                    Right right,
            @Option(
                            names = "--spaces",
                            required = true,
                            split = ",",
                            paramLabel = "NAME",
                            description = "Where it has that right. A * at the end stands for anything.")
                    List<String> spaces,
            @Parameters(paramLabel = "NAME", description = "What to call it.") String name) {
        Terminal.print(KeyFile.readOrEmpty(file.path).add(new Grant(name, right, new SpacePatterns(spaces))));
        Terminal.note("Keep this key now: it cannot be shown again.");
    }

    @Command(
            name = "list",
            description = "List the keys' names, rights and spaces.",
            footer = Main.EXAMPLE + "keys list --keys keys.jsonl")
    void list(@Mixin File file) {
        for (Grant grant : KeyFile.read(file.path).grants()) {
            Terminal.print(grant.name() + "  " + grant.right() + "  "
                    + String.join(",", grant.spaces().patterns()));
        }
    }

    @Command(
            name = "remove",
            description = "Revoke a key.",
            footer = Main.EXAMPLE + "keys remove agent --keys keys.jsonl")
    void remove(@Mixin File file, @Parameters(paramLabel = "NAME", description = "The key's name.") String name) {
        KeyFile.read(file.path).remove(name);
        Terminal.print("Removed the key " + name + ".");
    }
}

package dev.engram.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** What a release has offered stays: a line of commands.txt is never taken out. */
class CommandListTest {
    @Test
    void theCommandsAndFlagsAreThoseListed() throws IOException {
        Stream<String> offered = commands(Main.commandLine())
                .flatMap(command -> Stream.concat(
                        Stream.of(command.qualifiedName()),
                        command.options().stream()
                                .filter(option -> !option.usageHelp())
                                .flatMap(option -> Stream.of(option.names())
                                        .map(name -> command.qualifiedName() + " " + name
                                                + (option.arity().max() > 0 ? " VALUE" : "")))));

        assertThat(offered).containsExactlyInAnyOrderElementsOf(Files.readAllLines(Path.of("commands.txt")));
    }

    @Test
    void eachCommandsHelpHasAnExampleOfIt() {
        assertThat(commands(Main.commandLine())
                        .filter(command -> command.subcommands().isEmpty()))
                .allSatisfy(command -> assertThat(command.commandLine().getUsageMessage(CommandLine.Help.Ansi.OFF))
                        .containsPattern("(?s)Example.*" + command.qualifiedName()));
    }

    private static Stream<CommandSpec> commands(CommandLine line) {
        return Stream.concat(
                Stream.of(line.getCommandSpec()),
                line.getSubcommands().values().stream().flatMap(CommandListTest::commands));
    }
}

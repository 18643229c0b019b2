package dev.engram.cli;

import dev.engram.machine.Networks;
import picocli.CommandLine.Command;

@Command(
        name = "models",
        description = "Manage the pretrained networks. ENGRAM_MODELS names their folder.",
        synopsisSubcommandLabel = "COMMAND",
        footer = Main.EXAMPLE + "models pull",
        subcommands = ModelsCommand.Pull.class)
final class ModelsCommand {
    @Command(
            name = "pull",
            description =
                    "Fetch the networks now from Hugging Face, or from HF_ENDPOINT, so that no later command needs to be online.",
            footer = Main.EXAMPLE + "models pull")
    static final class Pull implements Runnable {
        @Override
        public void run() {
            Terminal.print(
                    "The networks are in " + Networks.pull(Terminal::note).toAbsolutePath());
        }
    }
}

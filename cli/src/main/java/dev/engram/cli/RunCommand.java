package dev.engram.cli;

import dev.engram.machine.AskOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "run",
        description = "Run a program, such as the one that an answer came with.",
        footer = Main.EXAMPLE + "run '(latest \"Nadia\" went)'")
final class RunCommand implements Runnable {
    @Mixin
    SpaceOptions space = new SpaceOptions();

    @Mixin
    ReplyOptions reply = new ReplyOptions();

    @Parameters(paramLabel = "PROGRAM", description = "Steps in parentheses; the last one gives the answers.")
    String program = "";

    @Override
    public void run() {
        AskOptions options = reply.askOptions().withMinConfidence(0);
        reply.print(space.use(client -> client.run(program, options)));
    }
}

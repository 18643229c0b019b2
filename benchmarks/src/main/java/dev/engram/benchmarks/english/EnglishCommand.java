package dev.engram.benchmarks.english;

import picocli.CommandLine.Command;

/** Groups the steps that build {@code english}. */
@Command(
        name = "english",
        description =
                "Builds the model english: run encoder, programmer, splitter, assemble, framer, tables and verifier, in that order.",
        subcommands = {
            EncoderCommand.class,
            ProgrammerCommand.class,
            SplitterCommand.class,
            AssembleCommand.class,
            FramerCommand.class,
            TablesCommand.class,
            VerifierCommand.class
        })
public final class EnglishCommand {}

package dev.engram.benchmarks.english;

import picocli.CommandLine.Command;

/** Groups the steps that build {@code english}. */
@Command(
        name = "english",
        description =
                "Builds the model english: run encoder, programmer, assemble, tables, decomposer, verifier and vectors, in that order.",
        subcommands = {
            EncoderCommand.class,
            ProgrammerCommand.class,
            AssembleCommand.class,
            TablesCommand.class,
            DecomposerCommand.class,
            VerifierCommand.class,
            VectorsCommand.class
        })
public final class EnglishCommand {}

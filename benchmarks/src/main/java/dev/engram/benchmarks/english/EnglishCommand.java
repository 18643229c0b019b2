package dev.engram.benchmarks.english;

import picocli.CommandLine.Command;

/** Groups the steps that build {@code english}. */
@Command(
        name = "english",
        description =
                "Builds the model english: run reader, encoder, ranker, programmer, splitter, assemble, checker, framer and tables, in that order.",
        subcommands = {
            ReaderCommand.class,
            EncoderCommand.class,
            RankerCommand.class,
            ProgrammerCommand.class,
            SplitterCommand.class,
            AssembleCommand.class,
            CheckerCommand.class,
            FramerCommand.class,
            TablesCommand.class
        })
public final class EnglishCommand {}

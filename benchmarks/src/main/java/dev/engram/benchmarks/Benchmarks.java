package dev.engram.benchmarks;

import dev.engram.benchmarks.answers.AblationCommand;
import dev.engram.benchmarks.answers.AnswersCommand;
import dev.engram.benchmarks.answers.ChoiceCommand;
import dev.engram.benchmarks.answers.ConfidenceCommand;
import dev.engram.benchmarks.answers.HopsCommand;
import dev.engram.benchmarks.answers.TaughtEnglishCommand;
import dev.engram.benchmarks.answers.WalkCommand;
import dev.engram.benchmarks.compound.ArithmeticCommand;
import dev.engram.benchmarks.compound.ChainsCommand;
import dev.engram.benchmarks.compound.MapoCommand;
import dev.engram.benchmarks.compound.MetaQaCommand;
import dev.engram.benchmarks.compound.RerankCommand;
import dev.engram.benchmarks.compound.WebQuestionsCommand;
import dev.engram.benchmarks.english.ChangesCommand;
import dev.engram.benchmarks.english.CompoundCommand;
import dev.engram.benchmarks.english.EnglishCommand;
import dev.engram.benchmarks.english.SquadCommand;
import dev.engram.benchmarks.http.GrowthCommand;
import dev.engram.benchmarks.http.LatencyCommand;
import dev.engram.benchmarks.http.LoadCommand;
import dev.engram.benchmarks.http.ServingCommand;
import dev.engram.benchmarks.learning.BabiCommand;
import dev.engram.benchmarks.learning.DomainCommand;
import dev.engram.benchmarks.learning.FilmsCommand;
import dev.engram.benchmarks.lifelong.LifelongCommand;
import dev.engram.benchmarks.lifelong.LifelongEnglishCommand;
import dev.engram.benchmarks.lifelong.SearchScaleCommand;
import dev.engram.benchmarks.lifelong.SmallSpacesCommand;
import dev.engram.benchmarks.lifelong.StoryCommand;
import dev.engram.benchmarks.parts.DevicesCommand;
import dev.engram.benchmarks.parts.PartsCommand;
import dev.engram.benchmarks.peers.CarbCommand;
import dev.engram.benchmarks.peers.OpenIeCommand;
import dev.engram.benchmarks.peers.PeersCommand;
import dev.engram.benchmarks.records.RecordSpeedCommand;
import dev.engram.benchmarks.records.RecordsCommand;
import dev.engram.benchmarks.search.BridgesCommand;
import dev.engram.benchmarks.search.ContextCommand;
import dev.engram.benchmarks.search.ScoreboardCommand;
import dev.engram.benchmarks.search.SearchModelCommand;
import dev.engram.benchmarks.search.SpeedCommand;
import dev.engram.benchmarks.stream.FaultsCommand;
import dev.engram.benchmarks.stream.FreshnessCommand;
import dev.engram.benchmarks.tables.SheetsCommand;
import dev.engram.benchmarks.tables.WikiTablesCommand;
import dev.engram.index.EngramException;
import dev.engram.ingest.io.FileFailure;
import java.nio.file.FileSystemException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The command behind {@code benchmarks/run}. */
@Command(
        name = "benchmarks/run",
        description = "Measures Engram.",
        showDefaultValues = true,
        scope = ScopeType.INHERIT,
        subcommands = {
            AnswersCommand.class,
            ArithmeticCommand.class,
            ConfidenceCommand.class,
            WalkCommand.class,
            ChoiceCommand.class,
            AblationCommand.class,
            HopsCommand.class,
            BabiCommand.class,
            CarbCommand.class,
            ChangesCommand.class,
            CompoundCommand.class,
            DevicesCommand.class,
            DomainCommand.class,
            EnglishCommand.class,
            FaultsCommand.class,
            FilmsCommand.class,
            TaughtEnglishCommand.class,
            FreshnessCommand.class,
            GrowthCommand.class,
            LatencyCommand.class,
            LifelongCommand.class,
            LifelongEnglishCommand.class,
            SearchScaleCommand.class,
            SmallSpacesCommand.class,
            ServingCommand.class,
            LoadCommand.class,
            MapoCommand.class,
            RerankCommand.class,
            MetaQaCommand.class,
            OpenIeCommand.class,
            PartsCommand.class,
            PeersCommand.class,
            ScoreboardCommand.class,
            SearchModelCommand.class,
            ContextCommand.class,
            BridgesCommand.class,
            SpeedCommand.class,
            SquadCommand.class,
            StoryCommand.class,
            WebQuestionsCommand.class,
            ChainsCommand.class,
            WikiTablesCommand.class,
            SheetsCommand.class,
            RecordsCommand.class,
            RecordSpeedCommand.class,
        })
public final class Benchmarks {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Shows this help.")
    boolean help;

    private Benchmarks() {}

    public static void main(String[] arguments) {
        System.exit(commandLine().execute(arguments));
    }

    static CommandLine commandLine() {
        return new CommandLine(new Benchmarks())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    if (failure instanceof FileSystemException refusal) {
                        command.getErr().println(refusal.getFile() + ": " + FileFailure.reason(refusal));
                    } else if (failure instanceof EngramException) {
                        command.getErr().println(failure.getMessage());
                    } else {
                        throw failure;
                    }
                    return 1;
                });
    }
}

package dev.engram.cli;

import dev.engram.index.EngramException;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Times;
import dev.engram.machine.Networks;
import io.quarkus.bootstrap.logging.InitialConfigurator;
import io.quarkus.runtime.annotations.QuarkusMain;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.logging.ConsoleHandler;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** Parses the command line, runs one subcommand, and turns its failure into a message and an exit status. */
@QuarkusMain
@Command(
        name = "engram",
        description = "Reads sentences once, keeps what they say as facts, and answers questions with evidence.",
        synopsisSubcommandLabel = "COMMAND",
        versionProvider = Main.Version.class,
        footer = "%nStart with: engram demo%nEach command has its own --help.",
        subcommands = {
            DemoCommand.class,
            IngestCommand.class,
            AskCommand.class,
            RunCommand.class,
            SearchCommand.class,
            ContextCommand.class,
            FactsCommand.class,
            ProfileCommand.class,
            DocumentsCommand.class,
            DeleteCommand.class,
            RetractCommand.class,
            ExpireCommand.class,
            StatsCommand.class,
            TrainCommand.class,
            EvalCommand.class,
            ServeCommand.class,
            EncodeCommand.class,
            McpCommand.class,
            AttachCommand.class,
            CheckCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            ExportCommand.class,
            ReencodeCommand.class,
            UpgradeCommand.class,
            PurgeCommand.class,
            ReplayCommand.class,
            ModelsCommand.class,
            KeysCommand.class,
            CompletionCommand.class
        })
public final class Main {
    static final String EXAMPLE = "%nExample:%n  engram ";

    /** Engram reports these libraries' failures itself. They are held because a level lasts only as long as its logger. */
    private static final List<Logger> SILENCED = Stream.of("kafka", "pdfbox", "fontbox", "poi")
            .map(library -> Logger.getLogger("org.apache." + library))
            .toList();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show the version.")
    boolean version;

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"engram " + Main.class.getPackage().getImplementationVersion()};
        }
    }

    public static void main(String... arguments) {
        logOnlyErrors();
        Networks.tell(Terminal::note);
        int status;
        try {
            status = commandLine().execute(arguments);
        } catch (OutOfMemoryError e) {
            Terminal.error("Java ran out of memory. Give it more, as with JAVA_OPTS=-Xmx4g.");
            status = 1;
        }
        System.exit(status);
    }

    /** Makes a parser's refusal a usage error. */
    static <T> T argument(String text, Function<String, T> parser) {
        try {
            return parser.apply(text);
        } catch (InvalidInputException e) {
            throw new CommandLine.TypeConversionException(e.getMessage());
        }
    }

    static CommandLine commandLine() {
        return new CommandLine(new Main())
                .registerConverter(Instant.class, text -> argument(text, Times::parse))
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setUsageHelpWidth(100)
                .setParameterExceptionHandler((failure, arguments) -> wrongUsage(failure))
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    if (failure instanceof Terminal.Closed) {
                        return 1;
                    }
                    if (failure instanceof WrongUsageException) {
                        return wrongUsage(new ParameterException(command, failure.getMessage()));
                    }
                    if (!(failure instanceof EngramException)) {
                        throw failure;
                    }
                    Terminal.error(String.valueOf(failure.getMessage()));
                    return 1;
                });
    }

    private static int wrongUsage(ParameterException failure) {
        CommandLine command = failure.getCommandLine();
        if (command.getParent() == null && !(failure instanceof CommandLine.UnmatchedArgumentException)) {
            command.usage(command.getErr());
        } else {
            Terminal.error(String.valueOf(failure.getMessage()));
            CommandLine.UnmatchedArgumentException.printSuggestions(failure, command.getErr());
            Terminal.note("See: " + command.getCommandSpec().qualifiedName() + " --help");
        }
        return CommandLine.ExitCode.USAGE;
    }

    /** Until Quarkus starts, which for most commands is never, its handler only queues what libraries log. */
    private static void logOnlyErrors() {
        Logger.getLogger("").setLevel(Level.SEVERE);
        SILENCED.forEach(logger -> logger.setLevel(Level.OFF));
        InitialConfigurator.DELAYED_HANDLER.setHandlers(new Handler[] {new ConsoleHandler()});
    }
}

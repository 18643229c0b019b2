package dev.engram.cli;

import dev.engram.index.EngramException;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Metadata;
import dev.engram.ingest.Engram;
import dev.engram.ingest.Format;
import dev.engram.ingest.IngestReport;
import dev.engram.ingest.RecordPreview;
import dev.engram.ingest.Source;
import dev.engram.ingest.Sync;
import dev.engram.ingest.Upload;
import dev.engram.ingest.Watch;
import dev.engram.ingest.json.Mem0Json;
import dev.engram.machine.Model;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "ingest",
        description = "Read files, folders or standard input into a space. What has not changed is passed over.",
        footer = Main.EXAMPLE + "ingest --sync notes/%n  tail -f events.jsonl | engram ingest --format jsonl -")
final class IngestCommand implements Callable<Integer> {
    private static final String FORMATS =
            "text, markdown, html, pdf, office, docx, xlsx, csv, tsv, mail, captions, chat, jsonl, records or triples";

    @Mixin
    SpaceOptions space = new SpaceOptions();

    @Mixin
    ModelOption model = new ModelOption();

    @Mixin
    DeviceOption device = new DeviceOption();

    @Mixin
    NotationOptions tables = new NotationOptions();

    @Mixin
    RecordOptions records = new RecordOptions();

    @Option(names = "--format", paramLabel = "FORMAT", description = FORMATS + ". Default: by each file's name.")
    @Nullable
    Format format;

    @Option(names = "--sync", description = "Also delete the documents that have gone from these files and folders.")
    boolean sync;

    @Option(
            names = "--watch",
            description =
                    "Keep running: read each file that is saved, and delete the documents of each that is removed.")
    boolean watch;

    @Option(names = "--force", description = "Let --sync delete all or most of a folder's documents.")
    boolean force;

    @Option(
            names = "--prefix",
            paramLabel = "P",
            description = "Start the ids with P/, and not with the folder's name.")
    @Nullable
    String prefix;

    @Option(names = "--moved", description = "The folder is the one that was ingested from another path before.")
    boolean moved;

    @Option(
            names = "--metadata",
            paramLabel = "KEY=VALUE",
            description = "Add this to the metadata of every document. May be repeated.")
    List<String> metadata = List.of();

    @Parameters(arity = "1..*", paramLabel = "PATH", description = "A file, a folder, or - for standard input.")
    List<String> paths = List.of();

    @Override
    public Integer call() throws InterruptedException {
        if (force && !sync && !watch) {
            throw new WrongUsageException("--force is for --sync and --watch.");
        }
        if ((prefix != null || moved || watch) && paths.contains("-")) {
            throw new WrongUsageException("--prefix, --moved and --watch are for files and folders.");
        }
        format = format == null && records.entityFrom != null ? Format.RECORDS : format;
        if (format != Format.RECORDS && records.isGiven()) {
            throw new WrongUsageException(
                    "The options for records, such as --time-from and --omit, need --format records.");
        }
        List<String> memories = paths.stream()
                .filter(path -> format == null && !records.preview && Mem0Json.isIn(Path.of(path)))
                .toList();
        if (!memories.isEmpty() && (sync || watch || prefix != null || model.name != null)) {
            throw new WrongUsageException("Mem0's memories are read without --sync, --watch, --prefix and --model.");
        }
        memories.forEach(path -> Mem0Import.run(Path.of(path), space, metadata()));
        if (memories.size() == paths.size()) {
            return 0;
        }
        List<Source> sources = paths.stream()
                .filter(path -> !memories.contains(path))
                .map(this::source)
                .map(source -> format == Format.RECORDS ? new Source.Records(source, records.mapping()) : source)
                .toList();
        Reporter reporter = new Reporter();
        if (records.preview) {
            RecordPreview.show(sources, RecordOptions.SHOWN, Terminal::print, reporter);
            return reporter.exitStatus();
        }
        if (space.store.url == null) {
            device.use();
        }
        try (Model named = model.load()) {
            Watch changes = watch ? new Watch(sources, space.store.folder()) : null;
            Sync deleting = force ? Sync.FORCED : Sync.GUARDED;
            Supplier<IngestReport> reading = () -> ingest(sources, sync ? deleting : Sync.NONE, named, reporter);
            // Standard input may never end, and is mostly idle.
            print(paths.contains("-") ? reading.get() : reporter.progress.of("Reading", reading), reporter);
            if (changes != null) {
                follow(changes, changed -> print(ingest(changed, deleting, named, reporter), reporter));
            }
        }
        return reporter.exitStatus();
    }

    /** The store is held only while something is written, so other commands can use it meanwhile. A failure is told once, and tried again. */
    private static void follow(Watch changes, Consumer<List<Source>> reading) throws InterruptedException {
        Terminal.note("Watching for changes. Ctrl-C ends it.");
        String told = "";
        while (!Thread.currentThread().isInterrupted()) {
            try {
                changes.next(reading);
                told = "";
            } catch (EngramException e) {
                if (!told.equals(e.getMessage())) {
                    told = String.valueOf(e.getMessage());
                    Terminal.error(told);
                }
            }
        }
    }

    private static void print(IngestReport report, Reporter reporter) {
        Terminal.print("Stored " + reporter.counts(report) + "." + mention("Unchanged", report.unchanged())
                + mention("Deleted", report.deleted()) + mention("Skipped as unreadable", report.problems()));
    }

    private IngestReport ingest(List<Source> sources, Sync mode, @Nullable Model named, Reporter reporter) {
        return space.store.use(
                () -> Engram.openOrCreate(space.store.folder(), named),
                engram -> {
                    ModelOption.refuseIfBoundToAnother(engram, space.name, named);
                    return engram.ingest(space.name, sources, mode, reporter);
                },
                remote -> {
                    RemoteSpace served = new RemoteSpace(remote, space.name);
                    served.create(named);
                    reporter.leaveOutFacts();
                    return Upload.run(served, space.store.folder(), sources, mode, reporter);
                });
    }

    private Source source(String path) {
        if (path.isEmpty()) {
            throw new WrongUsageException("A PATH is empty.");
        }
        if (!path.equals("-")) {
            return new Source.Stored(Path.of(path), format, tables.notation(), metadata(), prefix, moved);
        }
        if (format == null) {
            throw new WrongUsageException("Standard input needs --format: " + FORMATS + ".");
        }
        return new Source.Piped("standard input", System.in, format, tables.notation(), metadata());
    }

    private Metadata metadata() {
        try {
            return Metadata.ofPairs(metadata);
        } catch (InvalidInputException e) {
            throw new WrongUsageException(String.valueOf(e.getMessage()));
        }
    }

    private static String mention(String what, long count) {
        return count == 0 ? "" : String.format(Locale.ROOT, " %s: %,d.", what, count);
    }
}

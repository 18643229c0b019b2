package dev.engram.benchmarks.lifelong;

import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import dev.engram.benchmarks.ModelOption;
import dev.engram.benchmarks.Resident;
import dev.engram.benchmarks.Timings;
import dev.engram.machine.Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Each story's beginning is kept in a second store, and the two are questioned by turns. */
@Command(
        name = "lifelong",
        description = "Streams life-long bAbI stories in, asks as it goes, and writes a table and a plot.",
        footer =
                "The exit status is 1 if a whole story's accuracy is below 99%%, or its question time is more than twice"
                        + " the short one's at the median, or three times at the 99th percentile.")
public final class LifelongCommand implements Callable<Integer> {
    private static final long MILLION = 1_000_000;

    @Mixin
    StoryOptions options = new StoryOptions();

    @Option(names = "--baseline", description = "The short story's length.")
    long baseline = 10_000;

    @Mixin
    ModelOption modelOption = new ModelOption("stories");

    @Option(names = "--kafka", description = "Stream through a local broker.")
    boolean kafka;

    @Option(names = "--out", description = "The folder for lifelong.csv and lifelong.svg.")
    Path out = Path.of("target");

    @Spec
    CommandSpec spec = CommandSpec.create();

    private final List<Measure> measures = new ArrayList<>();

    @Override
    public Integer call() throws IOException {
        Map<String, Supplier<LifelongStory>> stories = options.stories();
        Files.createDirectories(out);
        try (Model model = modelOption.load()) {
            // Or the first million would seem slower than it is, and the tenth better.
            try (StoredStory warmUp =
                    new StoredStory(stories.values().iterator().next().get(), model, kafka)) {
                warmUp.ingest(Math.min(options.sentences, MILLION / 2));
                Timings.byTurns(List.of(warmUp.questions(5 * options.questions, 0)));
            }
            spec.commandLine().getOut().println(Measure.HEADER);
            for (Map.Entry<String, Supplier<LifelongStory>> story : stories.entrySet()) {
                try (StoredStory small = new StoredStory(story.getValue().get(), model, false);
                        StoredStory large = new StoredStory(story.getValue().get(), model, kafka)) {
                    small.ingest(baseline);
                    grow(story.getKey(), small, large);
                }
                save();
            }
        }
        return measures.stream()
                        .filter(measure -> measure.sentences() == options.sentences)
                        .allMatch(Measure::meetsTheTargets)
                ? 0
                : 1;
    }

    private void grow(String name, StoredStory small, StoredStory large) {
        long told = 0;
        double seconds = 0;
        for (long length : options.lengths()) {
            if (length > MILLION) {
                large.ingest(Math.max(told, length - MILLION));
            }
            // Up to a million, the rate is of the whole story so far.
            seconds = large.ingest(length) + (length > MILLION ? 0 : seconds);
            double rate = (length > MILLION ? Math.min(MILLION, length - told) : length) / seconds;
            told = length;
            if (large.questions(1, 0).isEmpty()) {
                continue;
            }
            large.files().readIntoPageCache();
            small.files().readIntoPageCache();
            ask(small, large, ~(options.seed + length));
            List<Timings> both = ask(small, large, options.seed + length);
            Timings own = both.get(1);
            measures.add(new Measure(
                    name,
                    length,
                    100 - 100.0 * own.wrong() / own.count(),
                    own.median(),
                    own.percentile(99),
                    own.median() / both.get(0).median(),
                    own.percentile(99) / both.get(0).percentile(99),
                    rate,
                    Resident.megabytes(ProcessHandle.current().pid()),
                    (double) large.files().bytesOnDisk() / length));
            spec.commandLine()
                    .getOut()
                    .println(measures.get(measures.size() - 1).row());
        }
    }

    private List<Timings> ask(StoredStory small, StoredStory large, long seed) {
        return Timings.byTurns(
                List.of(small.questions(options.questions, seed), large.questions(options.questions, seed)));
    }

    private void save() throws IOException {
        CsvMapper csv = new CsvMapper();
        csv.writer(csv.schemaFor(Measure.class).withHeader())
                .writeValue(out.resolve("lifelong.csv").toFile(), measures);
        Files.writeString(out.resolve("lifelong.svg"), Plot.of(Measure.PANELS, measures));
    }
}

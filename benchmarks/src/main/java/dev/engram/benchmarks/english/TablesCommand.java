package dev.engram.benchmarks.english;

import dev.engram.benchmarks.DataFolder;
import dev.engram.benchmarks.tables.WikiTables;
import dev.engram.index.Order;
import dev.engram.index.Space;
import dev.engram.index.internal.facts.StoredTable;
import dev.engram.ingest.Engram;
import dev.engram.ingest.Source;
import dev.engram.ingest.io.TemporaryFolder;
import dev.engram.machine.Model;
import dev.engram.machine.internal.model.ModelFile;
import dev.engram.machine.internal.networks.Sha256;
import dev.engram.machine.internal.plan.tables.TableEnsemble;
import dev.engram.training.internal.descent.Dice;
import dev.engram.training.internal.english.corpora.Qamr;
import dev.engram.training.internal.english.corpora.Squad;
import dev.engram.training.internal.english.everyday.Everyday;
import dev.engram.training.internal.english.sheets.Sheets;
import dev.engram.training.internal.pairs.Example;
import dev.engram.training.internal.pairs.Outcome;
import dev.engram.training.internal.tables.TableLearner;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "tables",
        description = "Teaches a model file to answer about tables, in place of what it knew of them.")
final class TablesCommand implements Callable<Integer> {
    private static final int SHEETS = 600;
    private static final int HELD_OUT_SHEETS = 30;

    /** So many questions about prose are put to tables, which do not answer them. */
    private static final int ELSEWHERE = 400;

    /** The judge learns mostly from Wikipedia's hard questions, and was this much too doubtful on benchmarks/sheets/dev. */
    private static final double OFFSET = 0.6;

    @Mixin
    DataFolder data = new DataFolder();

    @Option(
            names = "--checkpoints",
            defaultValue = "benchmarks/target/english/tables",
            description = "Training goes on from those in this folder.")
    Path checkpoints = Path.of("");

    @Mixin
    Assembled assembled = new Assembled();

    @Override
    public Integer call() throws IOException {
        long start = System.nanoTime();
        Consumer<String> progress = line ->
                System.out.println(Duration.ofNanos(System.nanoTime() - start).toSeconds() + " s: " + line);
        ModelFile file = assembled.read().remove(TableEnsemble.PREFIX);
        WikiTables wiki = new WikiTables(data);
        Random random = new Random(Workshop.SEED);
        try (TemporaryFolder folder = new TemporaryFolder()) {
            Sheets sheets = new Sheets(
                    random, new Everyday(Workshop.SEED, Qamr.phrases(Qamr.read(data.folder()))), folder.path());
            List<Example> taught = new ArrayList<>(sheets.write(SHEETS));
            List<Example> heldOut = sheets.write(HELD_OUT_SHEETS);
            taught.addAll(elsewhere(taught, random));
            taught.addAll(wiki.training());
            List<StoredTable> tables = read(
                    List.of(Source.of(wiki.tables()), Source.of(folder.path())),
                    Stream.concat(taught.stream(), heldOut.stream()));
            String run = Sha256.hex(taught.toString().getBytes(StandardCharsets.UTF_8));
            Outcome outcome =
                    new TableLearner(Workshop.SEED, checkpoints, run, progress).learn(taught, heldOut, tables, file);
            progress.accept(String.format(
                    Locale.ROOT,
                    "Right about other generated sheets: %.1f%%",
                    100 * outcome.heldOut().accuracy()));
        }
        assembled.write(file.put(TableEnsemble.OFFSET, OFFSET));
        return 0;
    }

    private List<Example> elsewhere(List<Example> aboutSheets, Random random) throws IOException {
        Dice dice = new Dice(random);
        List<Squad.Pair> prose = Squad.read(data.folder()).pairs();
        return Stream.generate(() -> new Example(
                        dice.pick(prose).question(),
                        List.of(),
                        List.of(),
                        List.of(),
                        dice.pick(aboutSheets).table()))
                .limit(ELSEWHERE)
                .toList();
    }

    /** The tables of some pairs, as a store has them. */
    private List<StoredTable> read(List<Source> sources, Stream<Example> pairs) {
        try (Model encoder = Model.load(assembled.model.toString());
                TemporaryFolder folder = new TemporaryFolder();
                Engram engram = Engram.openOrCreate(folder.path(), encoder)) {
            engram.ingest(Space.DEFAULT, sources, false, System.err::println);
            return engram.inspect(
                    Space.DEFAULT,
                    space -> pairs.flatMap(pair -> Stream.ofNullable(pair.table()))
                            .distinct()
                            .flatMap(name -> space.tablesNamed(name, Order.END).stream())
                            .toList());
        }
    }
}

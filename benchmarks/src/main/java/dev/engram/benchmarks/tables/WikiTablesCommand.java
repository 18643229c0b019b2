package dev.engram.benchmarks.tables;

import dev.engram.benchmarks.DataFolder;
import dev.engram.benchmarks.ModelOption;
import dev.engram.index.Order;
import dev.engram.index.Space;
import dev.engram.index.internal.facts.StoredTable;
import dev.engram.ingest.Engram;
import dev.engram.ingest.Source;
import dev.engram.ingest.io.TemporaryFolder;
import dev.engram.machine.Answer;
import dev.engram.machine.AskOptions;
import dev.engram.machine.Model;
import dev.engram.machine.internal.layers.Batches;
import dev.engram.machine.internal.model.ModelFile;
import dev.engram.machine.internal.plan.rerank.Beam;
import dev.engram.machine.internal.plan.rerank.Candidate;
import dev.engram.machine.internal.plan.rerank.Ranked;
import dev.engram.machine.internal.plan.tables.Menu;
import dev.engram.machine.internal.plan.tables.Plan;
import dev.engram.machine.internal.plan.tables.TableEnsemble;
import dev.engram.machine.internal.plan.tables.TableQuestion;
import dev.engram.training.internal.tables.TableLearner;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "wtq",
        description = "Scores a model on WikiTableQuestions' test: each policy, reranked, and all together.")
public final class WikiTablesCommand implements Callable<Integer> {
    private static final int AT_ONCE = 32;

    @Mixin
    DataFolder data = new DataFolder();

    @Mixin
    ModelOption modelOption = new ModelOption(Model.DEFAULT);

    @Option(names = "--explore", description = "Only says for how many training questions exploration finds a program.")
    boolean explore;

    /**
     * The answers that each way of choosing gives to one question.
     *
     * @param plain by each policy's most probable program
     * @param reranked by each policy's beam, reranked
     * @param together by all beams, reranked
     */
    private record Answers(List<List<String>> plain, List<List<String>> reranked, List<String> together) {}

    @Override
    public Integer call() throws IOException {
        WikiTables set = new WikiTables(data);
        List<WikiTables.Posed> test = set.test();
        try (Model model = modelOption.load();
                TableEnsemble ensemble = new TableEnsemble(ModelFile.read(model.bytes(), modelOption.name()));
                TemporaryFolder folder = new TemporaryFolder();
                Engram engram = Engram.openOrCreate(folder.path(), model)) {
            engram.ingest(Space.DEFAULT, List.of(Source.of(set.tables())), false, System.err::println);
            if (explore) {
                List<StoredTable> tables = set.training().stream()
                        .flatMap(pair -> Stream.ofNullable(pair.table()))
                        .distinct()
                        .map(name -> table(engram, name))
                        .toList();
                System.out.printf(
                        Locale.ROOT,
                        "%.1f%% of %,d%n",
                        100 * TableLearner.explored(set.training(), tables),
                        set.training().size());
                return 0;
            }
            List<TableQuestion> phrases = TableQuestion.readAll(
                    test.stream().map(WikiTables.Posed::question).toList());
            List<Answers> answers = compare(
                    ensemble,
                    IntStream.range(0, test.size())
                            .parallel()
                            .mapToObj(i -> new Menu(
                                    phrases.get(i), table(engram, test.get(i).table())))
                            .toList());
            System.out.println("| Policy | Alone | Reranked |\n|---|---|---|");
            for (int policy = 0; policy < answers.get(0).plain().size(); policy++) {
                int own = policy;
                System.out.printf(
                        Locale.ROOT,
                        "| %d | %.1f | %.1f |%n",
                        policy + 1,
                        percent(test, i -> answers.get(i).plain().get(own)),
                        percent(test, i -> answers.get(i).reranked().get(own)));
            }
            System.out.printf(
                    Locale.ROOT,
                    "Together: %.1f%n",
                    percent(test, i -> answers.get(i).together()));
            ask(engram, test);
        }
        return 0;
    }

    private static List<Answers> compare(TableEnsemble ensemble, List<Menu> menus) {
        return Batches.of(menus, AT_ONCE).parallelStream()
                .flatMap(lot -> ensemble.beams(lot).stream())
                .map(beams -> new Answers(
                        beams.stream().map(beam -> first(beam.candidates())).toList(),
                        beams.stream()
                                .map(beam -> best(ensemble, List.of(beam)))
                                .toList(),
                        best(ensemble, beams)))
                .toList();
    }

    private static List<String> best(TableEnsemble ensemble, List<Beam<Plan>> beams) {
        return first(ensemble.rank(beams).stream().map(Ranked::candidate).toList());
    }

    private static List<String> first(List<Candidate<Plan>> candidates) {
        return candidates.isEmpty() ? List.of() : candidates.get(0).answers();
    }

    private static StoredTable table(Engram engram, String name) {
        return engram.inspect(
                Space.DEFAULT, space -> space.tablesNamed(name, Order.END).get(0));
    }

    private static void ask(Engram engram, List<WikiTables.Posed> test) {
        List<List<Answer>> replies = test.parallelStream()
                .map(posed -> engram.ask(
                                Space.DEFAULT,
                                posed.question(),
                                AskOptions.DEFAULT.withMinConfidence(0).withTable(posed.table()))
                        .answers())
                .toList();
        Predicate<Answer> sure = answer -> answer.confidence() >= AskOptions.DEFAULT.minConfidence();
        System.out.printf(
                Locale.ROOT,
                "Asked of the store, %,d questions: %.1f by the best guess; at the default confidence, %.1f are answered and %.1f right%n",
                test.size(),
                percent(test, i -> replies.get(i).stream().map(Answer::text).toList()),
                100.0
                        * replies.stream()
                                .filter(reply -> reply.stream().anyMatch(sure))
                                .count()
                        / test.size(),
                percent(
                        test,
                        i -> replies.get(i).stream()
                                .filter(sure)
                                .map(Answer::text)
                                .toList()));
    }

    private static double percent(List<WikiTables.Posed> test, IntFunction<List<String>> answers) {
        return 100.0
                * IntStream.range(0, test.size())
                        .filter(i -> test.get(i).isAnsweredBy(answers.apply(i)))
                        .count()
                / test.size();
    }
}

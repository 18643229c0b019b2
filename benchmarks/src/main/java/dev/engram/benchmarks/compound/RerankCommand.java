package dev.engram.benchmarks.compound;

import dev.engram.benchmarks.DataFolder;
import dev.engram.index.Symbol;
import dev.engram.index.Tuple;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.model.SavedNetwork;
import dev.engram.machine.internal.plan.rerank.Beam;
import dev.engram.machine.internal.plan.rerank.Candidate;
import dev.engram.machine.internal.plan.rerank.Ranked;
import dev.engram.machine.internal.plan.rerank.Reranker;
import dev.engram.training.internal.pairs.Example;
import dev.engram.training.internal.tables.RerankerTeaching;
import dev.engram.training.internal.triples.Explored;
import dev.engram.training.internal.triples.ProgramLearner;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "rerank",
        description = "Measures the reranker on MetaQA from few pairs, with stacked learning over folds.")
public final class RerankCommand implements Callable<Integer> {
    private static final int FOLDS = 4;
    private static final int SCORED = 300;

    @Mixin
    DataFolder data = new DataFolder();

    @Option(names = "--pairs", description = "How many pairs to draw for each hop count.")
    int pairs = 100;

    @Option(names = "--steps", description = "The gradient steps of each policy.")
    int steps = 300;

    @Option(names = "--seed", description = "Of the draw and of training.")
    long seed = 1;

    /** A policy's beams for the fold that it did not learn from, and for the test. */
    private record Written(List<RerankerTeaching.Graded> heldOut, List<Beam<Set<Symbol>>> test) {}

    @Override
    public Integer call() {
        MetaQa metaQa = new MetaQa(data);
        List<Tuple> triples = metaQa.triples();
        List<Example> taught = metaQa.taught(pairs, seed);
        List<Example> test = MetaQa.HOPS.stream()
                .flatMap(hops -> metaQa.examples(hops, "test").stream().limit(SCORED))
                .toList();
        List<Written> policies = IntStream.range(0, FOLDS)
                .mapToObj(fold -> write(fold, taught, test, triples))
                .toList();
        SavedNetwork part = RerankerTeaching.teach(
                policies.stream().flatMap(policy -> policy.heldOut.stream()).toList(), new Random(seed));
        System.out.println("Exactly right, of " + SCORED + " test questions for each hop count");
        System.out.println("| Policy | Alone | Reranked |\n|---|---|---|");
        try (Reranker reranker = new Reranker(part)) {
            for (Written policy : policies) {
                System.out.printf(
                        Locale.ROOT,
                        "| %d | %.1f | %.1f |%n",
                        policies.indexOf(policy) + 1,
                        percent(test, i -> policy.test.get(i).candidates().stream()),
                        percent(
                                test,
                                i -> reranker.rank(List.of(policy.test.get(i))).stream()
                                        .map(Ranked::candidate)));
            }
            System.out.printf(
                    Locale.ROOT,
                    "Together: %.1f%n",
                    percent(
                            test,
                            i -> reranker
                                    .rank(policies.stream()
                                            .map(policy -> policy.test.get(i))
                                            .toList())
                                    .stream()
                                    .map(Ranked::candidate)));
        }
        return 0;
    }

    private Written write(int fold, List<Example> taught, List<Example> test, List<Tuple> triples) {
        Function<Boolean, List<Example>> part = inFold -> IntStream.range(0, taught.size())
                .filter(i -> (i % FOLDS == fold) == inFold)
                .mapToObj(taught::get)
                .toList();
        Explored explored = Explored.of(triples, part.apply(false));
        try (Weights weights = Weights.learnable(seed + fold)) {
            new ProgramLearner(weights, explored, new Random(seed + fold))
                    .learn(ProgramLearner.Method.MAPO, steps, line -> {});
            ChainBeams beams = new ChainBeams(weights, explored);
            return new Written(
                    part.apply(true).stream()
                            .map(pair -> RerankerTeaching.Graded.of(
                                    beams.write(pair.question()), candidate -> isRight(candidate, pair)))
                            .toList(),
                    test.stream().map(pair -> beams.write(pair.question())).toList());
        }
    }

    private static double percent(List<Example> test, IntFunction<Stream<Candidate<Set<Symbol>>>> bestFirst) {
        return 100.0
                * IntStream.range(0, test.size())
                        .filter(i -> bestFirst.apply(i).limit(1).anyMatch(best -> isRight(best, test.get(i))))
                        .count()
                / test.size();
    }

    private static boolean isRight(Candidate<Set<Symbol>> candidate, Example pair) {
        return candidate
                .program()
                .equals(pair.answers().stream().map(Symbol::of).collect(Collectors.toSet()));
    }
}

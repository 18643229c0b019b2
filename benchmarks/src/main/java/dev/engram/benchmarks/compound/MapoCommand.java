package dev.engram.benchmarks.compound;

import dev.engram.benchmarks.DataFolder;
import dev.engram.index.Symbol;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.model.Wording;
import dev.engram.machine.internal.plan.programmer.Attempt;
import dev.engram.machine.internal.plan.programmer.CodeAssist;
import dev.engram.machine.internal.plan.programmer.Phrasing;
import dev.engram.machine.internal.questions.Mentions;
import dev.engram.training.internal.pairs.Example;
import dev.engram.training.internal.pairs.Score;
import dev.engram.training.internal.programmer.Sampling;
import dev.engram.training.internal.triples.Explored;
import dev.engram.training.internal.triples.ProgramLearner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "mapo", description = "Compares REINFORCE, iterative ML, augmented REINFORCE and MAPO on MetaQA.")
public final class MapoCommand implements Callable<Integer> {
    private static final int SCORED = 500;

    @Mixin
    DataFolder data = new DataFolder();

    @Option(names = "--pairs", description = "How many pairs to draw for each hop count.")
    int pairs = 300;

    @Option(names = "--steps", description = "The gradient steps of each learner.")
    int steps = 600;

    @Option(names = "--seed", description = "Of the draw and of training.")
    long seed = 1;

    @Override
    public Integer call() {
        MetaQa metaQa = new MetaQa(data);
        Explored explored = Explored.of(metaQa.triples(), metaQa.taught(pairs, seed));
        System.out.println(
                "F1 of the policy's most probable tokens, on " + SCORED + " test questions of each hop count");
        System.out.println("| Learner | 1 hop | 2 hops | 3 hops |\n|---|---|---|---|");
        for (ProgramLearner.Method learner : ProgramLearner.Method.values()) {
            try (Weights weights = Weights.learnable(seed)) {
                new ProgramLearner(weights, explored, new Random(seed)).learn(learner, steps, line -> {});
                System.out.println(MetaQa.HOPS.stream()
                        .map(hops -> f1(
                                weights, explored, metaQa.examples(hops, "test").subList(0, SCORED)))
                        .map(f1 -> String.format(Locale.ROOT, "%.1f", 100 * f1))
                        .collect(Collectors.joining(" | ", "| " + learner + " | ", " |")));
            }
        }
        return 0;
    }

    private static double f1(Weights weights, Explored explored, List<Example> examples) {
        List<Phrasing> questions = new ArrayList<>();
        Map<Wording, Phrasing> phrasings = new HashMap<>();
        List<CodeAssist> assists = new ArrayList<>();
        for (Example example : examples) {
            Mentions mentions = explored.read(example.question());
            questions.add(phrasings.computeIfAbsent(mentions.wording(mentions.marked()), Phrasing::new));
            assists.add(explored.assist(mentions));
        }
        List<Attempt> attempts = Sampling.write(weights, explored.lexicon(), questions, assists, null);
        return IntStream.range(0, examples.size())
                .mapToDouble(i -> Score.f1(
                        attempts.get(i).answers(),
                        examples.get(i).answers().stream().map(Symbol::of).collect(Collectors.toSet())))
                .average()
                .orElse(0);
    }
}

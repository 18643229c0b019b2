package dev.engram.benchmarks.compound;

import dev.engram.benchmarks.DataFolder;
import dev.engram.machine.internal.layers.Noise;
import dev.engram.machine.internal.model.FactTable;
import dev.engram.machine.internal.plan.decomposer.Splitting;
import dev.engram.machine.internal.questions.Mentions;
import dev.engram.training.internal.pairs.Example;
import dev.engram.training.internal.triples.SplitTeaching;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "chains",
        description =
                "Teaches the decomposer MetaQA's gold chains, with three parts and with two, and scores whole chains.")
public final class ChainsCommand implements Callable<Integer> {
    @Mixin
    DataFolder data = new DataFolder();

    @Option(names = "--steps", description = "The gradient steps of each run.")
    int steps = 2000;

    @Option(names = "--parts", split = ",", description = "A run with fewer parts leaves out the longer chains.")
    List<Integer> partCounts = List.of(3, 2);

    @Option(names = "--seed", description = "Of training.")
    long seed = 1;

    @Override
    public Integer call() {
        MetaQa metaQa = new MetaQa(data);
        System.out.println("| Parts | 1 hop | 2 hops | 3 hops |\n|---|---|---|---|");
        for (int parts : partCounts) {
            List<Integer> hops = MetaQa.HOPS.subList(0, parts);
            Labelled taught = labelled(hops.stream().flatMap(count -> metaQa.examples(count, "dev").stream()));
            List<String> classes = taught.classes();
            Random random = new Random(seed);
            Noise noise = SplitTeaching.noise(random);
            try (Splitting splitting = new Splitting(
                    SplitTeaching.teach(
                            taught.lessons(parts, random), taught.words(), classes.size(), steps, noise, random),
                    parts,
                    classes.size())) {
                System.out.println(hops.stream()
                        .map(count -> labelled(metaQa.examples(count, "test").stream())
                                .accuracy(
                                        classes, words -> splitting.split(words).classes()))
                        .map(accuracy -> String.format(Locale.ROOT, "%.2f", accuracy))
                        .collect(Collectors.joining(" | ", "| " + parts + " | ", " |")));
            }
        }
        return 0;
    }

    private static Labelled labelled(Stream<Example> examples) {
        FactTable none = new FactTable();
        Labelled labelled = new Labelled(new ArrayList<>(), new ArrayList<>());
        examples.forEach(example -> {
            Mentions mentions = new Mentions(example.question(), none, UnaryOperator.identity());
            labelled.questions().add(mentions.wording(mentions.marked()).words());
            labelled.chains().add(List.of(example.chain()));
        });
        return labelled;
    }
}

package dev.engram.benchmarks.english;

import dev.engram.benchmarks.DataFolder;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Terms;
import dev.engram.machine.internal.graph.GraphSkill;
import dev.engram.machine.internal.model.FactTable;
import dev.engram.machine.internal.model.ModelFile;
import dev.engram.machine.internal.model.Part;
import dev.engram.machine.internal.names.Mentions;
import dev.engram.machine.internal.names.NameTeaching;
import dev.engram.machine.internal.nn.Noise;
import dev.engram.machine.internal.nn.Weights;
import dev.engram.machine.internal.programmer.Imitation;
import dev.engram.machine.internal.programmer.Lexicon;
import dev.engram.machine.internal.programmer.Phrasing;
import dev.engram.machine.internal.programmer.Repertoire;
import dev.engram.machine.internal.programmer.Trace;
import dev.engram.training.Deck;
import dev.engram.training.corpora.Qamr;
import dev.engram.training.everyday.Everyday;
import dev.engram.training.worlds.Generated;
import dev.engram.training.worlds.Questions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "programmer", description = "Teaches the programmer for any given triples, and its linking of names.")
final class ProgrammerCommand implements Callable<Integer> {
    private static final int BATCH = 32;
    private static final double RATE = 0.003;

    /** A word that is in a smaller share of the questions is known by its meaning alone. */
    private static final double COMMON = 0.004;

    @Mixin
    DataFolder data = new DataFolder();

    @Mixin
    Workshop workshop = new Workshop();

    @Option(names = "--questions", description = "How many to generate.")
    int count = 14_000;

    @Option(names = "--steps", description = "The programmer's gradient steps.")
    int steps = 3000;

    @Override
    public Integer call() throws IOException {
        Random random = new Random(Workshop.SEED);
        Questions questions =
                new Questions(new Everyday(Workshop.SEED, Qamr.phrases(Qamr.read(data.folder()))), random);
        List<Generated> generated =
                Stream.generate(questions::next).limit(count).toList();
        List<String> words = commonWords(generated);
        Repertoire repertoire = Repertoire.forTriples(List.of());
        Deck<Generated> deck = new Deck<>(generated, random);
        Part names = NameTeaching.teach(() -> marked(deck.deal(), random), words, true, steps / 3, random);
        System.err.println("Teaching the programmer");
        Phrasing.read(generated.stream().map(one -> one.trace().question()).toList());
        try (Weights weights = Weights.learnable(Workshop.SEED)) {
            Part programmer = Imitation.teach(
                    weights,
                    new Lexicon(repertoire, words),
                    () -> Stream.generate(deck::deal)
                            .limit(BATCH)
                            .map(Generated::trace)
                            .toList(),
                    new Noise(0.1, 0.3, new SplittableRandom(Workshop.SEED)),
                    steps,
                    RATE);
            workshop.write(
                    "programmer",
                    ModelFile.create()
                            .put(GraphSkill.REPERTOIRE, repertoire)
                            .putPart(GraphSkill.NAMES, names)
                            .putPart(GraphSkill.PROGRAMMER, programmer));
        }
        return 0;
    }

    /** In a large space, many of a question's plain words are symbols too. */
    private static NameTeaching.Marked marked(Generated generated, Random random) {
        Mentions mentions = new Mentions(generated.question(), generated.facts(), UnaryOperator.identity());
        List<String> words = generated.trace().question().wording().literals();
        List<Tuple> facts = new ArrayList<>();
        mentions.symbols().values().forEach(symbol -> facts.add(new Tuple(symbol, symbol, symbol)));
        double share = random.nextDouble() * 0.4;
        for (int i = 0; i < words.size(); i++) {
            String span =
                    String.join(" ", words.subList(i, Math.min(words.size(), i + (random.nextInt(4) == 0 ? 2 : 1))));
            if (random.nextDouble() < share) {
                facts.add(Tuple.of(span, span, span));
            }
        }
        return new NameTeaching.Marked(generated.question(), FactTable.of(facts));
    }

    /** The function words, and those of degree and number, which say what kind of program a question needs. */
    private static List<String> commonWords(List<Generated> generated) {
        Map<String, Long> counts = generated.stream()
                .map(Generated::trace)
                .map(Trace::question)
                .flatMap(question -> question.wording().literals().stream().distinct())
                .collect(Collectors.groupingBy(word -> word, TreeMap::new, Collectors.counting()));
        counts.entrySet()
                .removeIf(word -> word.getValue()
                        < (Terms.isFunctionWord(word.getKey()) ? COMMON : 10 * COMMON) * generated.size());
        return List.copyOf(counts.keySet());
    }
}

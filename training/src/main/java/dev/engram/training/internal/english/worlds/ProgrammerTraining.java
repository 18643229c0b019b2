package dev.engram.training.internal.english.worlds;

import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Terms;
import dev.engram.machine.internal.layers.Noise;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.model.FactTable;
import dev.engram.machine.internal.model.ModelFile;
import dev.engram.machine.internal.model.SavedNetwork;
import dev.engram.machine.internal.plan.programmer.Lexicon;
import dev.engram.machine.internal.plan.programmer.Phrasing;
import dev.engram.machine.internal.plan.programmer.Repertoire;
import dev.engram.machine.internal.plan.programmer.Trace;
import dev.engram.machine.internal.questions.Mentions;
import dev.engram.machine.internal.skills.TripleSkill;
import dev.engram.training.internal.descent.Deck;
import dev.engram.training.internal.english.corpora.Qamr;
import dev.engram.training.internal.english.everyday.Everyday;
import dev.engram.training.internal.programmer.Imitation;
import dev.engram.training.internal.programmer.NameTeaching;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Teaches the programmer for any given triples, and its linking of names, on generated worlds. */
public final class ProgrammerTraining {
    private static final int BATCH = 32;
    private static final double RATE = 0.003;

    /** A word that is in a smaller share of the questions is known by its meaning alone. */
    private static final double COMMON = 0.004;

    private ProgrammerTraining() {}

    /**
     * Returns the entries of a model file.
     *
     * @param data the folder of the public data sets
     * @param count how many questions to generate
     */
    public static ModelFile run(Path data, int count, int steps, long seed) throws IOException {
        Random random = new Random(seed);
        Questions questions = new Questions(new Everyday(seed, Qamr.phrases(Qamr.read(data))), random);
        List<Generated> generated =
                Stream.generate(questions::next).limit(count).toList();
        List<String> words = commonWords(generated);
        Repertoire repertoire = Repertoire.forTriples(List.of());
        Deck<Generated> deck = new Deck<>(generated, random);
        SavedNetwork names = NameTeaching.teach(() -> marked(deck.deal(), random), words, true, steps / 3, random);
        System.err.println("Teaching the programmer");
        Phrasing.read(generated.stream().map(one -> one.trace().question()).toList());
        try (Weights weights = Weights.learnable(seed)) {
            SavedNetwork programmer = Imitation.teach(
                    weights,
                    new Lexicon(repertoire, words),
                    () -> Stream.generate(deck::deal)
                            .limit(BATCH)
                            .map(Generated::trace)
                            .toList(),
                    new Noise(0.1, 0.3, new SplittableRandom(seed)),
                    steps,
                    RATE);
            return ModelFile.create()
                    .put(TripleSkill.REPERTOIRE, repertoire)
                    .putPart(TripleSkill.NAMES, names)
                    .putPart(TripleSkill.PROGRAMMER, programmer);
        }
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

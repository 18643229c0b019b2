package dev.engram.training.internal.programmer;

import ai.djl.ndarray.NDArray;
import dev.engram.index.internal.facts.FactSource;
import dev.engram.machine.internal.layers.Noise;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Vocabulary;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.model.SavedNetwork;
import dev.engram.machine.internal.model.Span;
import dev.engram.machine.internal.plan.names.NameInput;
import dev.engram.machine.internal.plan.names.NameNetwork;
import dev.engram.machine.internal.questions.Mentions;
import dev.engram.training.internal.descent.Descent;
import dev.engram.training.internal.descent.Losses;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Teaches the network for names, from questions in which brackets mark all names. It is not shown the brackets. */
public final class NameTeaching {
    private static final int BATCH = 24;
    private static final double RATE = 0.005;

    /** So often a name counts as no symbol, as it would if it were misspelt. */
    private static final double UNKNOWN_NAMES = 0.15;

    private static final double IN_LOWER_CASE = 0.3;

    private final Supplier<Marked> questions;
    private final Random random;

    /** A question, and the facts that it is about. */
    public record Marked(String question, FactSource facts) {}

    private NameTeaching(Supplier<Marked> questions, Random random) {
        this.questions = questions;
        this.random = random;
    }

    /** Returns the network. The words are those that questions have apart from their names. */
    public static SavedNetwork teach(
            Supplier<Marked> questions, List<String> words, boolean pretrained, int steps, Random random) {
        NameTeaching teaching = new NameTeaching(questions, random);
        Vocabulary vocabulary = new Vocabulary(words);
        Noise noise = new Noise(pretrained ? 0.15 : 0.03, 0.15, new SplittableRandom(random.nextLong()));
        try (Weights weights = Weights.learnable(random.nextLong())) {
            new Descent(weights).anneal(steps, RATE, pass -> {
                List<NameInput> sights =
                        Stream.generate(teaching::draw).limit(BATCH).toList();
                NDArray logits = NameNetwork.logits(pass, vocabulary, pretrained, sights, noise);
                return Losses.decisions(logits, targets(pass, sights)).div(pass.number(BATCH));
            });
            return new SavedNetwork(words, weights.toHalfBytes());
        }
    }

    private NameInput draw() {
        Marked marked = questions.get();
        String text = marked.question().replaceFirst("[?.\\s]+$", "") + (random.nextBoolean() ? "?" : "");
        if (random.nextDouble() < IN_LOWER_CASE) {
            text = text.toLowerCase(Locale.ROOT);
        }
        Mentions question = new Mentions(text, marked.facts(), UnaryOperator.identity());
        Set<Span> known = new HashSet<>(question.symbols().keySet());
        question.marked().stream()
                .filter(name -> random.nextDouble() < UNKNOWN_NAMES)
                .forEach(known::remove);
        NameInput sight = NameInput.of(question, known);
        return sight.spans().isEmpty() ? draw() : sight;
    }

    private static NDArray targets(Pass pass, List<NameInput> sights) {
        List<float[]> targets = new ArrayList<>();
        for (NameInput sight : sights) {
            sight.spans()
                    .forEach(span ->
                            targets.add(new float[] {sight.question().marked().contains(span) ? 1 : 0}));
        }
        return pass.matrix(targets, 1).squeeze(1);
    }
}

package dev.engram.training.internal.stories.explore;

import ai.djl.ndarray.NDArray;
import ai.djl.nn.Activation;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Vocabulary;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.training.internal.descent.Descent;
import dev.engram.training.internal.stories.corpus.Corpus;
import dev.engram.training.internal.stories.corpus.StoryLesson;
import dev.engram.training.internal.stories.corpus.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/**
 * P(sentence | tuple). It writes a text from left to right: each unit's logit comes from the three units before it,
 * and is raised by a learned copy term if the tuple holds that unit. It is trained on all tuples of a text's own units
 * alike, so it favours no reading. A tuple earns as many units as the decoder is then expected to get right, and so the
 * best tuples hold what could not be guessed.
 */
public final class Decoder implements AutoCloseable {
    private static final int MOST_UNITS = 1000;
    private static final int HISTORY = 3;
    private static final int WIDTH = 32;
    private static final int STEPS = 150;
    private static final int BATCH = 64;
    private static final double RATE = 0.02;

    /** Where the copy term starts. */
    private static final float COPY = 4;

    /** A unit that the decoder gets right this often without being given it is part of a wording, not a symbol. */
    private static final double GUESSABLE = 0.6;

    private static final int GUESSING_BATCHES = 30;

    private final Vocabulary vocabulary;
    private final Weights weights;
    private final Map<Integer, Rebuilding> known = new HashMap<>();
    private final Set<String> guessable = new HashSet<>();

    /** @param units [texts, length]: the units to write, padded with the edge */
    private record Logits(NDArray generate, NDArray copy, NDArray units, int length) {}

    public Decoder(Corpus corpus, Random random) {
        this.vocabulary = new Vocabulary(corpus.commonest(MOST_UNITS));
        this.weights = Weights.learnable(random.nextLong());
        new Descent(weights).anneal(STEPS, RATE, pass -> loss(pass, sample(corpus.lessons(), random), random));
        findGuessable(corpus, random);
    }

    /** The units that no tuple needs to hold. No answer is among them. */
    Set<String> guessable() {
        return guessable;
    }

    /** For each text, how well its tuples rebuild it. */
    List<Rebuilding> score(List<Text> texts) {
        List<Text> fresh = texts.stream()
                .filter(text -> !known.containsKey(text.id()))
                .sorted(Comparator.comparingInt(Text::id))
                .toList();
        if (!fresh.isEmpty()) {
            scoreFresh(fresh);
        }
        return texts.stream().map(text -> known.get(text.id())).toList();
    }

    private void findGuessable(Corpus corpus, Random random) {
        Map<String, DoubleSummaryStatistics> chances = new HashMap<>();
        for (int batch = 0; batch < GUESSING_BATCHES; batch++) {
            List<Text> texts = sample(corpus.lessons(), random);
            try (Pass pass = weights.newPass()) {
                Logits logits = logits(pass, texts);
                float[] right = logits.generate()
                        .softmax(2)
                        .gather(logits.units().expandDims(2), 2)
                        .toFloatArray();
                for (int i = 0; i < texts.size(); i++) {
                    List<String> units = texts.get(i).units();
                    for (int place = 0; place < units.size(); place++) {
                        chances.computeIfAbsent(units.get(place), unit -> new DoubleSummaryStatistics())
                                .accept(right[i * logits.length() + place]);
                    }
                }
            }
        }
        chances.forEach((unit, seen) -> {
            if (vocabulary.id(unit) != Vocabulary.UNKNOWN && seen.getAverage() > GUESSABLE) {
                guessable.add(unit);
            }
        });
        corpus.lessons().forEach(lesson -> lesson.answers().forEach(guessable::remove));
    }

    private static List<Text> sample(List<StoryLesson> lessons, Random random) {
        List<Text> texts = new ArrayList<>();
        for (int i = 0; i < BATCH; i++) {
            StoryLesson lesson = lessons.get(random.nextInt(lessons.size()));
            texts.add(
                    i % 4 == 0 || lesson.story().isEmpty()
                            ? lesson.question()
                            : lesson.story().get(random.nextInt(lesson.story().size())));
        }
        return texts;
    }

    /** Half of the tuples hold two of the text's units; the rest hold one, as a question's do, or none. */
    private NDArray loss(Pass pass, List<Text> texts, Random random) {
        Logits logits = logits(pass, texts);
        float[] held = new float[texts.size() * vocabulary.size()];
        float[] real = new float[texts.size() * logits.length()];
        for (int i = 0; i < texts.size(); i++) {
            int[] ids = vocabulary.ids(texts.get(i).units());
            for (int symbols = Math.min(2, random.nextInt(4)); symbols > 0 && ids.length > 0; symbols--) {
                held[i * vocabulary.size() + ids[random.nextInt(ids.length)]] = 1;
            }
            for (int place = 0; place < ids.length; place++) {
                real[i * logits.length() + place] = 1;
            }
        }
        NDArray copied = logits.copy().mul(pass.floats(held, texts.size(), 1, vocabulary.size()));
        return logits.generate()
                .add(copied)
                .logSoftmax(2)
                .gather(logits.units().expandDims(2), 2)
                .mul(pass.floats(real, texts.size(), logits.length(), 1))
                .sum()
                .div(pass.number(-texts.size()));
    }

    private void scoreFresh(List<Text> texts) {
        try (Pass pass = weights.newPass()) {
            Logits logits = logits(pass, texts);
            int length = logits.length();
            // [texts, place, k]: the probability of generating, at each place, the text's k-th unit.
            float[] generated = logits.generate()
                    .softmax(2)
                    .gather(logits.units().expandDims(1).broadcast(texts.size(), length, length), 2)
                    .toFloatArray();
            float[] copy = logits.copy().exp().toFloatArray();
            for (int i = 0; i < texts.size(); i++) {
                Text text = texts.get(i);
                known.put(text.id(), Rebuilding.of(vocabulary.ids(text.units()), generated, copy, i, length));
            }
        }
    }

    private Logits logits(Pass pass, List<Text> texts) {
        int length = Math.max(
                1, texts.stream().mapToInt(text -> text.units().size()).max().orElse(0));
        long[] units = new long[texts.size() * length];
        long[] history = new long[units.length * HISTORY];
        for (int i = 0; i < texts.size(); i++) {
            int[] ids = vocabulary.ids(texts.get(i).units());
            for (int place = 0; place < ids.length; place++) {
                units[i * length + place] = ids[place];
                for (int back = 1; back <= Math.min(place, HISTORY); back++) {
                    history[(i * length + place) * HISTORY + back - 1] = ids[place - back];
                }
            }
        }
        NDArray before = pass.embed(
                        "decoder.units", pass.indices(history, history.length), vocabulary.size(), WIDTH, 0.3)
                .reshape(texts.size(), length, (long) HISTORY * WIDTH);
        NDArray state = Activation.relu(pass.linear("decoder.state", before, WIDTH));
        return new Logits(
                pass.linear("decoder.generate", state, vocabulary.size()),
                pass.linear("decoder.copy", state, 1, 0.1).add(COPY),
                pass.indices(units, texts.size(), length),
                length);
    }

    @Override
    public void close() {
        weights.close();
    }
}

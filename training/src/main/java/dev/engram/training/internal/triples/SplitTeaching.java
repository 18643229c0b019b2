package dev.engram.training.internal.triples;

import ai.djl.ndarray.NDArray;
import dev.engram.machine.internal.layers.Noise;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Rows;
import dev.engram.machine.internal.layers.Vocabulary;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.model.SavedNetwork;
import dev.engram.machine.internal.plan.decomposer.Agent;
import dev.engram.machine.internal.plan.decomposer.SimpleAnswerer;
import dev.engram.machine.internal.plan.decomposer.Words;
import dev.engram.training.internal.descent.Descent;
import dev.engram.training.internal.descent.Losses;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Teaches a {@link Splitting}: its answerers by cross-entropy, and its agent by policy gradient, with a reward when all of them are right. */
public final class SplitTeaching {
    private static final int BATCH = 32;

    /** So many lessons that mostly failed come again in the next batch. */
    private static final int REPEATED = 10;

    private static final int ROLLOUTS = 4;
    private static final double RATE = 0.004;
    private static final double AGENT_RATE = 0.4;
    private static final double CURIOSITY = 0.02;

    private SplitTeaching() {}

    /** A question, and each part's class. */
    public record Lesson(List<String> words, List<Integer> classes) {}

    /** What suits wordings that repeat. */
    public static Noise noise(Random random) {
        return new Noise(0.02, 0.05, new SplittableRandom(random.nextLong()));
    }

    /** Teaches the agent and the answerers. Only the given words get a learned vector. */
    public static SavedNetwork teach(
            Supplier<Lesson> lessons, List<String> words, int classes, int steps, Noise noise, Random random) {
        Vocabulary vocabulary = new Vocabulary(words);
        try (Weights weights = Weights.learnable(random.nextLong())) {
            List<Lesson> failures = new ArrayList<>();
            new Descent(weights, Double.POSITIVE_INFINITY, name -> name.startsWith("agent") ? AGENT_RATE : 1)
                    .run(0, steps, Descent.falling(RATE, 0.5, steps), step -> {
                        double left = 1 - (double) step / steps;
                        Collections.shuffle(failures, random);
                        List<Lesson> batch = Stream.concat(failures.stream().limit(REPEATED), Stream.generate(lessons))
                                .limit(BATCH)
                                .toList();
                        failures.clear();
                        return pass -> loss(
                                pass, vocabulary, batch, classes, CURIOSITY * left * left, noise, random, failures);
                    });
            return new SavedNetwork(words, weights.toHalfBytes());
        }
    }

    /** @param failures receives the lessons for which half of the rollouts failed */
    private static NDArray loss(
            Pass pass,
            Vocabulary vocabulary,
            List<Lesson> batch,
            int classes,
            double curiosity,
            Noise noise,
            Random random,
            List<Lesson> failures) {
        int parts = batch.get(0).classes().size();
        List<List<String>> texts = batch.stream().map(Lesson::words).toList();
        Words words = new Words(pass, vocabulary, true, texts, noise);
        Agent agent = new Agent(pass, words, texts, parts);
        List<Integer> owners = IntStream.range(0, ROLLOUTS * batch.size())
                .mapToObj(i -> i / ROLLOUTS)
                .toList();
        List<List<Integer>> deals =
                owners.stream().map(text -> agent.deal(text, random)).toList();
        BitSet failed = new BitSet();
        NDArray loss = pass.number(0);
        for (int part = 0; part < parts; part++) {
            List<List<String>> dealt = new ArrayList<>();
            List<Integer> right = new ArrayList<>();
            for (int i = 0; i < owners.size(); i++) {
                dealt.add(Agent.part(texts.get(owners.get(i)), deals.get(i), part));
                right.add(batch.get(owners.get(i)).classes().get(part));
            }
            NDArray logits = SimpleAnswerer.logits(pass, words, part, dealt, classes, noise);
            float[] values = logits.toFloatArray();
            IntStream.range(0, owners.size())
                    .filter(i -> Rows.argMax(values, i, classes) != right.get(i))
                    .forEach(failed::set);
            loss = loss.add(Losses.choice(pass, logits, right));
        }
        List<Agent.Rollout> rollouts = IntStream.range(0, owners.size())
                .mapToObj(i -> new Agent.Rollout(owners.get(i), deals.get(i), failed.get(i) ? -1 : 1))
                .toList();
        IntStream.range(0, batch.size())
                .filter(text ->
                        2 * failed.get(text * ROLLOUTS, (text + 1) * ROLLOUTS).cardinality() >= ROLLOUTS)
                .forEach(text -> failures.add(batch.get(text)));
        return loss.div(pass.number(owners.size())).add(agent.loss(rollouts, curiosity));
    }
}

package dev.engram.training.internal.tables;

import ai.djl.ndarray.NDArray;
import ai.djl.nn.Activation;
import dev.engram.machine.internal.layers.Batches;
import dev.engram.machine.internal.layers.Lengths;
import dev.engram.machine.internal.layers.Noise;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Vocabulary;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.model.SavedNetwork;
import dev.engram.machine.internal.plan.rerank.Beam;
import dev.engram.machine.internal.plan.rerank.Candidate;
import dev.engram.machine.internal.plan.rerank.Reranker;
import dev.engram.training.internal.descent.Descent;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Teaches a reranker to score each right program of a beam above each wrong one. */
public final class RerankerTeaching {
    private static final int BATCH = 16;
    private static final int PASSES = 3;
    private static final int LEAST_STEPS = 60;
    private static final double RATE = 0.002;

    /** A word is in the vocabulary if so many beams have it. */
    private static final int COMMON = 20;

    private RerankerTeaching() {}

    /** A beam for a question that its programmer did not learn from, and which of its programs are right. */
    public record Graded(Beam<?> beam, List<Boolean> right) {
        public static <P> Graded of(Beam<P> beam, Predicate<Candidate<P>> isRight) {
            return new Graded(
                    beam, beam.candidates().stream().map(isRight::test).toList());
        }
    }

    private record Exercise(Reranker.Prepared prepared, List<Boolean> right) {}

    /** With no beam that has both kinds, the reranker keeps its programmer's order. */
    public static SavedNetwork teach(List<Graded> beams, Random random) {
        List<Graded> mixed = beams.stream()
                .filter(one -> one.right.contains(true) && one.right.contains(false))
                .toList();
        List<Exercise> exercises = (mixed.isEmpty()
                        ? beams.stream()
                                .filter(one -> !one.right.isEmpty())
                                .limit(1)
                                .toList()
                        : mixed)
                .parallelStream()
                        .map(one -> new Exercise(Reranker.Prepared.of(one.beam), one.right))
                        .toList();
        Vocabulary vocabulary = vocabulary(exercises);
        Noise noise = new Noise(0.15, 0.3, new SplittableRandom(random.nextLong()));
        int passes = Math.max(PASSES, Math.min(LEAST_STEPS, LEAST_STEPS * BATCH / exercises.size()));
        List<List<Exercise>> lots = Batches.shuffled(exercises, BATCH, passes, random);
        Iterator<List<Exercise>> batches = lots.iterator();
        try (Weights weights = Weights.learnable(random.nextLong())) {
            new Descent(weights, 5, name -> 1)
                    .anneal(lots.size(), RATE, pass -> loss(pass, vocabulary, batches.next(), noise));
            return new SavedNetwork(vocabulary.words(), weights.toHalfBytes());
        }
    }

    /** −log σ(v(right) − v(wrong)) over the pairs of each beam. A pair weighs more the nearer the top it is. */
    private static NDArray loss(Pass pass, Vocabulary vocabulary, List<Exercise> batch, Noise noise) {
        NDArray scores = Reranker.scores(
                pass, vocabulary, batch.stream().map(Exercise::prepared).toList(), noise);
        Lengths programs = new Lengths(batch.stream()
                .flatMap(one -> one.prepared.beam().candidates().stream())
                .map(Candidate::tokens)
                .toList());
        int tokens = (int) scores.size();
        float[] summing = new float[programs.texts() * tokens];
        for (int i = 0; i < programs.texts(); i++) {
            Arrays.fill(summing, i * tokens + programs.starts()[i], i * tokens + programs.starts()[i + 1], 1);
        }
        NDArray values = pass.floats(summing, programs.texts(), tokens).matMul(scores);
        NDArray shortfalls = Activation.softPlus(values.expandDims(0).sub(values.expandDims(1)));
        return shortfalls
                .mul(pass.floats(pairs(batch, programs.texts()), programs.texts(), programs.texts()))
                .sum();
    }

    /** [right, wrong]. A beam's weights add up to the same, whatever its number of pairs. */
    private static float[] pairs(List<Exercise> batch, int programs) {
        float[] weights = new float[programs * programs];
        int start = 0;
        for (Exercise exercise : batch) {
            List<Boolean> right = exercise.right;
            ToDoubleFunction<Boolean> total = kind -> IntStream.range(0, right.size())
                    .filter(i -> right.get(i).equals(kind))
                    .mapToDouble(RerankerTeaching::prominence)
                    .sum();
            double all = batch.size() * total.applyAsDouble(true) * total.applyAsDouble(false);
            for (int better = 0; better < right.size(); better++) {
                for (int worse = 0; worse < right.size(); worse++) {
                    if (right.get(better) && !right.get(worse)) {
                        weights[(start + better) * programs + start + worse] =
                                (float) (prominence(better) * prominence(worse) / all);
                    }
                }
            }
            start += right.size();
        }
        return weights;
    }

    private static double prominence(int rank) {
        return 1.0 / (rank + 1);
    }

    private static Vocabulary vocabulary(List<Exercise> exercises) {
        Map<String, Long> counts = exercises.stream()
                .flatMap(one -> Stream.concat(one.prepared.beam().question().stream(), one.prepared.words().stream())
                        .distinct())
                .collect(Collectors.groupingBy(word -> word, TreeMap::new, Collectors.counting()));
        counts.values().removeIf(count -> count < Math.min(COMMON, exercises.size() / 10));
        exercises.stream()
                .flatMap(one -> Reranker.tokens(one.prepared.beam()))
                .forEach(token -> counts.put(Reranker.kind(token), 0L));
        return new Vocabulary(List.copyOf(counts.keySet()));
    }
}

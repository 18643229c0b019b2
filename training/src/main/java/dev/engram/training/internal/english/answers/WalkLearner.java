package dev.engram.training.internal.english.answers;

import dev.engram.index.Order;
import dev.engram.ingest.Engram;
import dev.engram.machine.internal.chains.Chain;
import dev.engram.machine.internal.chains.Trait;
import dev.engram.machine.internal.questions.Aim;
import dev.engram.machine.internal.questions.Amount;
import dev.engram.machine.internal.questions.Decomposition;
import dev.engram.machine.internal.read.ProseSteps;
import dev.engram.training.internal.descent.LinearDescent;
import dev.engram.training.internal.descent.WeightsFile;
import dev.engram.training.internal.english.search.LinearRanker;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Fits the weights of a chain's {@link Trait}s from answers alone. Every chain that the walk weighs and that ends at an answer is a
 * rewarded program, and their summed probability is raised. Where none is, that of there being no chain is raised. The walk then searches
 * again under the new weights, and finds other chains.
 */
public final class WalkLearner {
    private static final int ROUNDS = 2;
    private static final int STEPS = 300;
    private static final double RATE = 0.1;
    private static final double DECAY = 4e-4;

    /** A question that no chain answers counts so many times: a confident wrong answer is worse than none. */
    private static final double CAUTION = 1.7;

    private record Lesson(List<double[]> chains, BitSet right, double weight) {}

    private final Engram engram;
    private final List<Function<Map<String, Double>, Stream<Lesson>>> sources = new ArrayList<>();

    public WalkLearner(Engram engram) {
        this.engram = engram;
    }

    /** Adds a set's compound questions. All of its questions together would have a weight in the loss. */
    public void add(AnswerSet set, double weight) {
        double each = weight
                / set.tasks().stream().mapToInt(task -> task.questions().size()).sum();
        set.writeInto(engram)
                .forEach((space, task) -> sources.add(weights -> task.questions().parallelStream()
                        .flatMap(posed -> lesson(space, posed, weights, each).stream())));
    }

    /** By the names of the traits. The first search takes each weight's sign for its value. */
    public Map<String, Double> fit() {
        int[] signs = Trait.ALL.stream().mapToInt(Trait::sign).toArray();
        double[] weights = Arrays.stream(signs).asDoubleStream().toArray();
        for (int round = 0; round < ROUNDS; round++) {
            Map<String, Double> known = WeightsFile.weights(Trait.ALL, weights);
            List<Lesson> lessons = sources.stream()
                    .map(source -> source.apply(known).toList())
                    .flatMap(List::stream)
                    .toList();
            weights = LinearDescent.minimize(weights, signs, STEPS, RATE, DECAY, tried -> gradient(lessons, tried));
        }
        return WeightsFile.weights(Trait.ALL, weights);
    }

    private Optional<Lesson> lesson(String space, AnswerSet.Posed posed, Map<String, Double> weights, double weight) {
        Decomposition question = Decomposition.of(posed.question());
        if (question.aim() != Aim.WHAT || question.amount() == Amount.COUNT) {
            return Optional.empty();
        }
        List<Chain> chains = engram.inspect(
                space,
                view -> new ProseSteps(view).walk(question, Order.END, weights).chains());
        BitSet right = new BitSet();
        for (int i = 0; i < chains.size(); i++) {
            right.set(i, AnswerScores.isRight(chains.get(i).end().text(), posed.answers()));
        }
        return Optional.of(new Lesson(
                chains.stream().map(Chain::traits).toList(), right, right.isEmpty() ? CAUTION * weight : weight));
    }

    private static double[] gradient(List<Lesson> lessons, double[] weights) {
        double[] gradient = new double[weights.length];
        for (Lesson lesson : lessons) {
            double[] odds = lesson.chains().stream()
                    .mapToDouble(traits -> Math.exp(LinearRanker.dot(traits, weights)))
                    .toArray();
            double all = 1 + Arrays.stream(odds).sum();
            double right =
                    lesson.right().stream().mapToDouble(chain -> odds[chain]).sum();
            for (int chain = 0; chain < odds.length; chain++) {
                double slope = lesson.weight()
                        * odds[chain]
                        * (1 / all - (lesson.right().get(chain) ? 1 / right : 0));
                for (int i = 0; i < weights.length; i++) {
                    gradient[i] += slope * lesson.chains().get(chain)[i];
                }
            }
        }
        return gradient;
    }
}

package dev.engram.training.internal.triples;

import ai.djl.ndarray.NDArray;
import dev.engram.machine.internal.layers.Noise;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Rows;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.plan.programmer.Attempt;
import dev.engram.machine.internal.plan.programmer.Scope;
import dev.engram.machine.internal.plan.programmer.Trace;
import dev.engram.training.internal.descent.Descent;
import dev.engram.training.internal.descent.Mapo;
import dev.engram.training.internal.programmer.Sampling;
import dev.engram.training.internal.programmer.TraceScores;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Teaches the programmer for triples from rewards. */
public final class ProgramLearner {
    static final int BATCH = 24;
    static final double RATE = 0.003;

    /** The weight of the policy's entropy. */
    private static final double CURIOSITY = 0.01;

    /** Other methods than MAPO sample so many programs for a question. Their mean reward is its baseline. */
    private static final int SAMPLES = 4;

    private static final int STEPS_BETWEEN_NOTES = 200;

    /** Those that Liang et al. compare. */
    public enum Method {
        /** Follows the gradient of the expected F1, from the policy's own samples. */
        REINFORCE(0),
        /** Raises the likelihood of the best program that its samples have found for each question so far. */
        ITERATIVE_ML(1),
        /** REINFORCE, with a tenth of the weight on that best program. */
        AUGMENTED_REINFORCE(0.1),
        /** What {@code train} does. Only this one starts from systematic exploration. */
        MAPO(0);

        private final double imitation;

        Method(double imitation) {
            this.imitation = imitation;
        }
    }

    private final Weights weights;
    private final Explored explored;
    private final Random random;
    final Noise noise;

    public ProgramLearner(Weights weights, Explored explored, Random random) {
        this.weights = weights;
        this.explored = explored;
        this.random = random;
        this.noise = new Noise(0.1, 0.2, new SplittableRandom(random.nextLong()));
    }

    /** Each step is on the same number of questions, whichever the method. */
    public void learn(Method method, int steps, Consumer<String> progress) {
        List<WordingGroup> groups = method == Method.MAPO
                ? explored.groups()
                : explored.groups().stream()
                        .map(group -> new WordingGroup(
                                group.question(),
                                group.exercises().stream().map(Exercise::afresh).toList()))
                        .toList();
        new Descent(weights).run(0, steps, Descent.falling(RATE, 0.5, steps), step -> {
            if (step % STEPS_BETWEEN_NOTES == 0) {
                progress.accept("Teaching the programmer by " + method + ": step " + (step + 1) + " of " + steps);
            }
            List<Exercise> batch = Stream.generate(() -> WordingGroup.draw(groups, random))
                    .limit(BATCH)
                    .toList();
            return method == Method.MAPO ? fromBuffers(batch) : fromSamples(batch, method.imitation);
        });
    }

    /** Leaves each exercise with one program: of those that do best on its wording, the one that the policy prefers. */
    void settle() {
        for (WordingGroup group : explored.groups()) {
            for (Exercise exercise : group.exercises()) {
                List<Trace> soundest = exercise.soundest();
                exercise.settleOn(soundest.size() == 1 ? soundest.get(0) : mostProbable(soundest));
            }
        }
    }

    /** One program for each exercise, drawn from the policy. */
    List<Attempt> sample(List<Exercise> batch) {
        Scope scope = explored.scope().with(ProgramSearch.BUDGET);
        return Sampling.write(
                weights,
                explored.lexicon(),
                batch.stream().map(Exercise::question).toList(),
                batch.stream()
                        .map(exercise ->
                                exercise.assist(scope, explored.lexicon().repertoire()))
                        .toList(),
                random);
    }

    private Function<Pass, NDArray> fromBuffers(List<Exercise> batch) {
        List<Attempt> samples = sample(batch);
        Mapo<Trace> mapo = new Mapo<>();
        for (int i = 0; i < batch.size(); i++) {
            boolean discovered = batch.get(i).offer(samples.get(i));
            List<Trace> buffer = batch.get(i).buffer();
            mapo.add(
                    buffer.subList(0, buffer.size() - (discovered ? 1 : 0)),
                    discovered ? samples.get(i).trace() : null);
        }
        return loss(mapo.programs().stream().flatMap(List::stream).toList(), mapo::objective);
    }

    private Function<Pass, NDArray> fromSamples(List<Exercise> batch, double imitation) {
        List<Attempt> samples = sample(batch.stream()
                .flatMap(exercise -> Collections.nCopies(SAMPLES, exercise).stream())
                .toList());
        Map<Trace, Double> weighted = new LinkedHashMap<>();
        for (int i = 0; i < batch.size(); i++) {
            Exercise exercise = batch.get(i);
            List<Attempt> own = samples.subList(i * SAMPLES, (i + 1) * SAMPLES);
            double baseline = own.stream()
                    .mapToDouble(sample -> exercise.f1(sample.answers()))
                    .average()
                    .orElse(0);
            for (Attempt sample : own) {
                exercise.offer(sample);
                weighted.merge(
                        sample.trace(),
                        (1 - imitation) * (exercise.f1(sample.answers()) - baseline) / SAMPLES,
                        Double::sum);
            }
            exercise.buffer().stream()
                    .min(Comparator.comparingInt(trace -> trace.choices().size()))
                    .ifPresent(best -> weighted.merge(best, imitation, Double::sum));
        }
        List<float[]> rows = weighted.values().stream()
                .map(weight -> new float[] {(float) (weight / BATCH)})
                .toList();
        return loss(
                List.copyOf(weighted.keySet()),
                (pass, logs) -> logs.mul(pass.matrix(rows, 1).squeeze(1)).sum());
    }

    /** @param objective what is to be made greater, from the traces' log probabilities */
    private Function<Pass, NDArray> loss(List<Trace> traces, BiFunction<Pass, NDArray, NDArray> objective) {
        return pass -> {
            TraceScores scores = new TraceScores(pass, explored.lexicon(), traces, noise);
            return objective
                    .apply(pass, scores.logProbabilities())
                    .add(scores.entropy().mul(pass.number(CURIOSITY / traces.size())))
                    .neg();
        };
    }

    private Trace mostProbable(List<Trace> traces) {
        try (Pass pass = weights.newPass()) {
            float[] logs = new TraceScores(pass, explored.lexicon(), traces, Noise.NONE)
                    .logProbabilities()
                    .toFloatArray();
            return traces.get(Rows.argMax(logs, 0, logs.length));
        }
    }
}

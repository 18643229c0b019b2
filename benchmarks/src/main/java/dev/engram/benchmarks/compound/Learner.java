package dev.engram.benchmarks.compound;

import ai.djl.ndarray.NDArray;
import dev.engram.machine.internal.graph.Exercise;
import dev.engram.machine.internal.graph.Mapo;
import dev.engram.machine.internal.graph.Study;
import dev.engram.machine.internal.nn.Descent;
import dev.engram.machine.internal.nn.Noise;
import dev.engram.machine.internal.nn.Pass;
import dev.engram.machine.internal.nn.Weights;
import dev.engram.machine.internal.programmer.Attempt;
import dev.engram.machine.internal.programmer.Lexicon;
import dev.engram.machine.internal.programmer.Replay;
import dev.engram.machine.internal.programmer.Trace;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** The ways to learn programs from answers that the talk compares. */
enum Learner {
    /** Follows the gradient of the expected F1, from the policy's own samples. */
    REINFORCE(0),
    /** Raises the likelihood of the best program that its samples have found for each question so far. */
    ITERATIVE_ML(1),
    /** REINFORCE, with a tenth of the weight on that best program. */
    AUGMENTED_REINFORCE(0.1),
    /** What {@code train} does. Only this one starts from systematic exploration. */
    MAPO(0);

    /** So many programs are sampled for a question. Their mean reward is its baseline. */
    private static final int SAMPLES = 4;

    private final double imitation;

    Learner(double imitation) {
        this.imitation = imitation;
    }

    /** Takes steps on the same number of questions each, whichever learner it is. */
    void learn(Weights weights, Explored explored, int steps, Random random) {
        Lexicon lexicon = explored.lexicon();
        List<Study> studies = explored.studies().stream()
                .map(study -> new Study(
                        study.question(),
                        study.exercises().stream().map(this::start).toList()))
                .toList();
        Noise noise = new Noise(0.1, 0.2, new SplittableRandom(random.nextLong()));
        Mapo mapo = new Mapo(weights, lexicon, explored.scope(), noise, random);
        Descent descent = new Descent(weights);
        for (int step = 0; step < steps; step++) {
            double rate = Mapo.rate(step, steps);
            List<Exercise> batch = Stream.generate(() -> Study.draw(studies, random))
                    .limit(Mapo.BATCH)
                    .toList();
            if (this == MAPO) {
                mapo.step(descent, rate, batch);
            } else {
                Map<Trace, Double> weighted = weigh(batch, mapo);
                descent.step(
                        rate,
                        pass -> loss(pass, new Replay(pass, lexicon, List.copyOf(weighted.keySet()), noise), weighted));
            }
        }
    }

    private Exercise start(Exercise explored) {
        return this == MAPO ? explored : explored.afresh();
    }

    /** The weight of each program's log probability. */
    private Map<Trace, Double> weigh(List<Exercise> batch, Mapo sampler) {
        List<Attempt> samples = sampler.sample(batch.stream()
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
        return weighted;
    }

    private static NDArray loss(Pass pass, Replay replay, Map<Trace, Double> weighted) {
        List<float[]> rows = weighted.values().stream()
                .map(weight -> new float[] {(float) (weight / Mapo.BATCH)})
                .toList();
        return replay.logProbabilities()
                .mul(pass.matrix(rows, 1).squeeze(1))
                .sum()
                .add(replay.entropy().mul(pass.number(Mapo.CURIOSITY / rows.size())))
                .neg();
    }
}

package dev.engram.training.internal.stories.explore;

import static java.util.Objects.requireNonNull;

import ai.djl.ndarray.NDArray;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Vocabulary;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.training.internal.descent.Descent;
import dev.engram.training.internal.stories.corpus.Corpus;
import dev.engram.training.internal.stories.corpus.StoryLesson;
import dev.engram.training.internal.stories.explore.Trace.Crossing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One attempt, from fresh weights, to answer some lessons by programs of one plan. */
public final class Exploration {
    private static final int MOST_UNITS = 1000;
    private static final int MOST_ALIASED_UNITS = 300;
    private static final int BATCH = 32;
    private static final double RATE = 0.004;
    private static final int AUTO_ENCODING_STEPS = 30;
    private static final double AUTO_ENCODING = 0.3;
    private static final double SPARSITY = 0.02;

    /** Under the log, so that questions which no program of this plan can answer have little pull. */
    private static final double FLOOR = 0.003;

    /** Training stops once the running mean chance of a right answer is above this. */
    private static final double SOLVED = 0.97;

    private final int number;
    private final ProgramShape plan;
    private final List<StoryLesson> lessons;
    private final Vocabulary vocabulary;
    private final Vocabulary aliasVocabulary;
    private final @Nullable Decoder decoder;
    private final Random random;
    private double recent;

    /**
     * Prepares an attempt.
     *
     * @param number marks its traces
     * @param lessons those to answer; each has a story and an answer
     * @param decoder null to learn from answers only
     */
    public Exploration(
            int number,
            ProgramShape plan,
            Corpus corpus,
            List<StoryLesson> lessons,
            @Nullable Decoder decoder,
            Random random) {
        this.number = number;
        this.plan = plan;
        this.lessons = lessons;
        this.vocabulary = new Vocabulary(corpus.commonest(MOST_UNITS));
        this.aliasVocabulary = new Vocabulary(corpus.commonest(MOST_ALIASED_UNITS));
        this.decoder = decoder;
        this.random = random;
    }

    /** Trains for at most this many steps, and returns a trace for each lesson that it then probably gets right. */
    public List<Trace> run(int steps) {
        try (Weights weights = Weights.learnable(random.nextLong())) {
            Descent descent = new Descent(weights);
            if (decoder != null) {
                descent.run(
                        0,
                        AUTO_ENCODING_STEPS,
                        step -> RATE,
                        step -> pass -> softRun(pass, sample(true)).autoEncodingLoss(requireNonNull(decoder)));
            }
            descent.run(
                    0,
                    steps,
                    Descent.falling(RATE, 0.25, steps),
                    step -> recent < SOLVED ? pass -> loss(pass, (double) step / steps) : null);
            return traces(weights);
        }
    }

    /** Auto-encoding guides the pointers at first, and fades out, since only answers can tell a verb from a name. */
    private NDArray loss(Pass pass, double progress) {
        SoftRun run = softRun(pass, sample(progress < 0.25));
        NDArray right = run.right();
        recent += 0.1 * (right.mean().getDouble() - recent);
        NDArray loss = right.clip(0, 1)
                .add(FLOOR)
                .log()
                .mean()
                .neg()
                .add(run.matching().mul(pass.doubles(new double[] {SPARSITY})));
        double autoEncoding = AUTO_ENCODING * (1 - 2 * progress);
        return decoder == null || autoEncoding <= 0
                ? loss
                : loss.add(run.autoEncodingLoss(decoder).mul(pass.doubles(new double[] {autoEncoding})));
    }

    /** A batch of stories of like length, which saves padding. Early on it is one of the shorter ones. */
    private List<StoryLesson> sample(boolean shortFirst) {
        List<StoryLesson> drawn = new ArrayList<>();
        for (int i = 0; i < 4 * BATCH; i++) {
            drawn.add(lessons.get(random.nextInt(lessons.size())));
        }
        drawn.sort(Comparator.comparingInt(lesson -> lesson.story().size()));
        int quarter = random.nextInt(shortFirst ? 3 : 4);
        return Batch.fitting(drawn.subList(quarter * BATCH, (quarter + 1) * BATCH));
    }

    private List<Trace> traces(Weights weights) {
        List<Trace> traces = new ArrayList<>();
        Map<String, Double> rightByForm = new HashMap<>();
        Map<String, Double> answeredByForm = new HashMap<>();
        for (int from = 0; from < lessons.size(); ) {
            List<StoryLesson> batch = Batch.fitting(lessons.subList(from, Math.min(from + BATCH, lessons.size())));
            from += batch.size();
            try (Pass pass = weights.newPass()) {
                SoftRun run = softRun(pass, batch);
                double[] right = run.right().toDoubleArray();
                double[] answered = run.answered().toDoubleArray();
                int[] names = run.names();
                List<List<Crossing>> crossings = run.crossings();
                for (int b = 0; b < batch.size(); b++) {
                    String form = form(batch.get(b), names[b]);
                    rightByForm.merge(form, right[b], Double::sum);
                    answeredByForm.merge(form, answered[b], Double::sum);
                    Trace trace = new Trace(batch.get(b), names[b], form, crossings.get(b), 0, number);
                    if (right[b] > 0.4 && trace.crossings().size() == plan.hops() && isConnected(trace)) {
                        traces.add(trace);
                    }
                }
            }
        }
        // Half a wrong answer is added, so that a form of one or two lucky questions does not look perfect.
        return traces.stream()
                .map(trace -> trace.withPrecision(rightByForm.getOrDefault(trace.form(), 0.0)
                        / (answeredByForm.getOrDefault(trace.form(), 0.0) + 0.5)))
                .toList();
    }

    /** Each step's most probable crossing is chosen by itself, so together they may not be one way. */
    private boolean isConnected(Trace trace) {
        if (plan.aliases()) {
            return true;
        }
        for (int step = 0; step < plan.hops(); step++) {
            Crossing crossing = trace.crossings().get(step);
            if (!trace.reached(step).equals(trace.unit(crossing, crossing.from()))) {
                return false;
            }
        }
        return trace.lesson().answers().contains(trace.reached(plan.hops()));
    }

    private String form(StoryLesson lesson, int name) {
        int[] ids = vocabulary.ids(lesson.question().units());
        ids[name - 1] = Vocabulary.EDGE;
        return Arrays.toString(ids);
    }

    private SoftRun softRun(Pass pass, List<StoryLesson> batch) {
        return new SoftRun(
                pass,
                new Batch(batch, decoder == null ? Set.of() : decoder.guessable()),
                plan,
                vocabulary,
                aliasVocabulary);
    }
}

package dev.engram.training.internal.stories;

import dev.engram.machine.TrainingSettings;
import dev.engram.training.internal.stories.corpus.Corpus;
import dev.engram.training.internal.stories.corpus.StoryLesson;
import dev.engram.training.internal.stories.explore.Decoder;
import dev.engram.training.internal.stories.explore.Exploration;
import dev.engram.training.internal.stories.explore.ProgramShape;
import dev.engram.training.internal.stories.explore.Trace;
import dev.engram.training.internal.stories.tweak.Experience;
import dev.engram.training.internal.stories.tweak.StructureTweak;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Alternates exploration and structure tweak. Each plan is tried on the lessons that are still open, and its traces
 * are kept if the real executor then earns more. When all plans have been tried and lessons remain, it starts over on
 * those, with fresh weights.
 */
final class ExplorationRounds {
    /** A trace from an exploration that was less precise on its kind of question is likely to be luck. */
    private static final double MIN_PRECISION = 0.55;

    /** So is one that is this much less precise than another exploration's for the same kind of question. */
    private static final double MAX_LAG = 0.1;

    /** With no more lessons open than this share, an exploration could only learn their noise. */
    private static final double DONE = 0.005;

    private static final int MIN_OPEN = 5;

    /** The share of lessons that must be open, after every plan has been tried, for a restart to be worth its time. */
    private static final double STUCK = 0.04;

    /** Of the mean reward: a more complex plan must bring more than its freedom to fit noise would. */
    private static final double MIN_GAIN = 0.003;

    private final Corpus corpus;
    private final Experience earlier;
    private final TrainingSettings settings;
    private final Random random;
    private final Consumer<String> progress;
    private List<Trace> kept = List.of();
    private StructureTweak best;
    private double bestReward;
    private List<StoryLesson> open;
    private int explorations;

    ExplorationRounds(
            Corpus corpus, Experience earlier, TrainingSettings settings, Random random, Consumer<String> progress) {
        this.corpus = corpus;
        this.earlier = earlier;
        this.settings = settings;
        this.random = random;
        this.progress = progress;
        this.best = new StructureTweak(corpus, kept, earlier, settings.tweak());
        this.bestReward = best.reward();
        this.open = best.open();
    }

    StructureTweak run() {
        try (Decoder decoder = settings.autoEncoding() ? new Decoder(corpus, random) : null) {
            for (int round = 0; round <= settings.restarts() && (round == 0 || isStuck()); round++) {
                if (round > 0) {
                    progress.accept("Stuck with " + open.size() + " questions open: restart " + round + " of "
                            + settings.restarts());
                }
                for (ProgramShape plan : ProgramShape.ALL) {
                    if (!isDone()) {
                        explore(plan, decoder, round);
                    }
                }
            }
        }
        dropSuperseded();
        return best;
    }

    /** An early exploration can leave relations behind that a later one has made needless. */
    private void dropSuperseded() {
        for (int exploration :
                kept.stream().map(Trace::exploration).distinct().sorted().toList()) {
            List<Trace> rest = kept.stream()
                    .filter(trace -> trace.exploration() != exploration)
                    .toList();
            if (!rest.isEmpty()) {
                adopt(rest, 0);
            }
        }
    }

    private boolean isStuck() {
        return !isDone() && open.size() >= STUCK * corpus.lessons().size();
    }

    private boolean isDone() {
        return open.size() < Math.max(MIN_OPEN, DONE * corpus.lessons().size());
    }

    private void explore(ProgramShape plan, @Nullable Decoder decoder, int round) {
        int asked = open.size();
        // A restart also trains for longer.
        List<Trace> found = new Exploration(explorations++, plan, corpus, open, decoder, random)
                .run(settings.explorationSteps() * (2 + round) / 2).stream()
                        .filter(trace -> trace.precision() >= MIN_PRECISION || !settings.tweak())
                        .toList();
        boolean better = !found.isEmpty() && adopt(combine(found), MIN_GAIN);
        progress.accept(String.format(
                Locale.ROOT,
                "Explored %s on %d questions: %s; reward %.1f%%",
                plan,
                asked,
                better ? found.size() + " traced, " + best.relations() + " relations" : "nothing better",
                100 * bestReward));
    }

    private boolean adopt(List<Trace> traces, double minGain) {
        StructureTweak tweaked = new StructureTweak(corpus, traces, earlier, settings.tweak());
        double reward = tweaked.reward();
        if (reward < bestReward + minGain) {
            return false;
        }
        kept = traces;
        best = tweaked;
        bestReward = reward;
        open = tweaked.open();
        return true;
    }

    /** For each lesson, the trace of the exploration that was most precise. */
    private List<Trace> combine(List<Trace> found) {
        List<Trace> all = new ArrayList<>(kept);
        all.addAll(found);
        Map<String, Double> bestOfForm = new HashMap<>();
        all.forEach(trace -> bestOfForm.merge(trace.form(), trace.precision(), Math::max));
        Map<Integer, Trace> byLesson = new TreeMap<>();
        for (Trace trace : all) {
            if (trace.precision() >= bestOfForm.getOrDefault(trace.form(), 0.0) - MAX_LAG) {
                byLesson.merge(
                        trace.lesson().id(), trace, (old, fresh) -> fresh.precision() > old.precision() ? fresh : old);
            }
        }
        return List.copyOf(byLesson.values());
    }
}

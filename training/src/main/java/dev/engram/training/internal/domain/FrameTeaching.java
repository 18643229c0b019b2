package dev.engram.training.internal.domain;

import ai.djl.ndarray.NDArray;
import dev.engram.index.internal.facts.Direction;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Vocabulary;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.model.SavedNetwork;
import dev.engram.machine.internal.plan.domain.FrameNetwork;
import dev.engram.machine.internal.plan.domain.Query;
import dev.engram.training.internal.descent.Descent;
import dev.engram.training.internal.descent.Losses;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Teaches the {@link FrameNetwork} that will serve. Each frame is shown as it is, or with stray words, as familiar. It
 * is shown again with its most telling words replaced, as asking for something that was not taught.
 */
final class FrameTeaching {
    private static final int STEPS = 300;
    private static final int BATCH = 48;
    private static final double RATE = 0.02;
    private static final double STRAY_WORD = 0.3;
    private static final double LOST_WORD = 0.1;

    /** A word is telling if it tells this share of what the frame's most telling one does. */
    private static final double TELLING = 0.8;

    private final Wordings wordings;
    private final Vocabulary features;
    private final List<String> strangers;
    private final SplittableRandom random;

    /** @param strangers words to put into frames, of which those that frames have are left out */
    FrameTeaching(Wordings wordings, Vocabulary features, List<String> strangers, SplittableRandom random) {
        this.wordings = wordings;
        this.features = features;
        this.strangers = strangers.stream()
                .filter(word -> features.id(word) == Vocabulary.UNKNOWN)
                .toList();
        this.random = random;
    }

    SavedNetwork teach(List<Solved> lessons) {
        Draws<Solved> batches = new Draws<>(lessons, BATCH, random);
        try (Weights weights = Weights.learnable(random.nextLong())) {
            new Descent(weights).anneal(STEPS, RATE, pass -> loss(pass, batches.next()));
            return new SavedNetwork(features.words(), weights.toBytes());
        }
    }

    private NDArray loss(Pass pass, List<Solved> batch) {
        int count = 3 * batch.size();
        List<List<String>> frames = new ArrayList<>();
        float[] relations = new float[count * wordings.channels()];
        float[] directions = new float[count * 2];
        float[] familiar = new float[count];
        float[] judged = new float[count];
        for (Solved solved : batch) {
            int row = frames.size();
            List<String> frame = solved.lesson().frame();
            frames.add(thinned(padded(frame)));
            relations[row * wordings.channels() + solved.channel()] = 1;
            directions[2 * row + (solved.lesson().direction() == Direction.FORWARD ? 0 : 1)] = 1;
            frames.add(padded(frame));
            familiar[row + 1] = 1;
            judged[row + 1] = 1;
            frames.add(padded(damaged(frame, solved.channel())));
            judged[row + 2] = 1;
        }
        FrameNetwork network = FrameNetwork.read(pass, features, wordings.channels(), frames);
        return Losses.choice(network.relations(), pass.floats(relations, count, wordings.channels()))
                .add(Losses.choice(network.directions(), pass.floats(directions, count, 2)))
                .add(Losses.decisions(
                        network.familiar().mul(pass.floats(judged, count, 1)), pass.floats(familiar, count, 1)));
    }

    private List<String> padded(List<String> frame) {
        List<String> padded = new ArrayList<>(frame);
        while (random.nextDouble() < STRAY_WORD) {
            padded.add(random.nextInt(padded.size() + 1), stranger());
        }
        return padded;
    }

    private List<String> thinned(List<String> frame) {
        return frame.stream()
                .filter(word -> word.equals(Query.NAME) || random.nextDouble() >= LOST_WORD)
                .toList();
    }

    private List<String> damaged(List<String> frame, int channel) {
        double most = frame.stream()
                .mapToDouble(word -> wordings.telling(word, channel))
                .max()
                .orElse(0);
        int[] telling = IntStream.range(0, frame.size())
                .filter(at -> wordings.telling(frame.get(at), channel) >= TELLING * most)
                .toArray();
        List<String> damaged = new ArrayList<>(frame);
        for (int at : telling) {
            damaged.set(at, stranger());
        }
        return damaged;
    }

    private String stranger() {
        return strangers.isEmpty() ? "" : strangers.get(random.nextInt(strangers.size()));
    }
}

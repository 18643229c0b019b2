package dev.engram.machine.internal.plan.domain;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Vocabulary;
import dev.engram.machine.internal.layers.WordVectors;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Reads the {@linkplain Query#frame frames} of questions: a linear map of their words, word pairs and word vectors.
 *
 * @param relations logits, [frames, channels]. Both directions share them, so that each learns from the other's words.
 * @param directions logits of forward and backward, [frames, 2]
 * @param familiar the logit that the frame asks for something that was taught, [frames, 1]
 */
public record FrameNetwork(NDArray relations, NDArray directions, NDArray familiar) {

    private static final int MAX_FEATURES = 4000;

    /** What a pair of words counts, against a word. */
    private static final float PAIR = 0.5f;

    public static FrameNetwork read(Pass pass, Vocabulary features, int channels, List<List<String>> frames) {
        int width = features.size() + WordVectors.WIDTH;
        float[] inputs = new float[frames.size() * width];
        for (int i = 0; i < frames.size(); i++) {
            for (String feature : features(frames.get(i))) {
                int id = features.id(feature);
                inputs[i * width + id] = id == Vocabulary.UNKNOWN ? 0 : feature.indexOf(' ') < 0 ? 1 : PAIR;
            }
            for (String word : frames.get(i)) {
                if (!word.equals(Query.NAME)) {
                    WordVectors.add(word, 1, inputs, i * width + features.size());
                }
            }
        }
        NDList outputs = pass.linear("frames", pass.floats(inputs, frames.size(), width), channels + 3, 0.01)
                .split(new long[] {channels, channels + 2}, 1);
        return new FrameNetwork(outputs.get(0), outputs.get(1), outputs.get(2));
    }

    /** The commonest words and word pairs of some frames. */
    public static Vocabulary vocabulary(Collection<List<String>> frames) {
        Map<String, Integer> counts = new TreeMap<>();
        frames.forEach(frame -> features(frame).forEach(feature -> counts.merge(feature, 1, Integer::sum)));
        return new Vocabulary(counts.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .limit(MAX_FEATURES)
                .map(Map.Entry::getKey)
                .toList());
    }

    private static List<String> features(List<String> frame) {
        List<String> features = new ArrayList<>(frame);
        for (int i = 0; i <= frame.size(); i++) {
            features.add((i == 0 ? "" : frame.get(i - 1)) + ' ' + (i == frame.size() ? "" : frame.get(i)));
        }
        return features;
    }
}

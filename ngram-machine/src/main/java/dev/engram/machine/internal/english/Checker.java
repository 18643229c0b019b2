package dev.engram.machine.internal.english;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import ai.djl.nn.Activation;
import dev.engram.machine.internal.nn.Losses;
import dev.engram.machine.internal.nn.PackedTexts;
import dev.engram.machine.internal.nn.Pass;
import dev.engram.machine.internal.nn.Weights;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads sentences for a yes-or-no question. It is the reader with attention and outputs of its own, and a model file holds only
 * those. Safe for many threads.
 */
public final class Checker implements AutoCloseable {
    private static final List<Bearing> BEARINGS = List.of(Bearing.values());
    private static final Pattern READERS_OWN =
            Pattern.compile("(?:edges|summary|stance)\\..*|.*\\d\\.(?:intermediate|output)\\.dense\\.weight");

    private final byte[] reader;
    private final byte[] own;
    /** Made for the first question, since many stores are never asked one. */
    private @Nullable Weights weights;

    /**
     * A query, and what the checker should make of it.
     *
     * @param bearings any of these is right
     */
    public record Lesson(Query query, Set<Bearing> bearings, boolean negative) {}

    /** Logits: [queries, bearings] and [queries, 1]. */
    private record Outputs(NDArray bearings, NDArray negative) {}

    Checker(byte[] reader, byte[] own) {
        this.reader = reader;
        this.own = own;
    }

    /** Whether a weight, by its name, is one that the checker learns. The others stay the reader's. */
    public static boolean learns(String name) {
        return !READERS_OWN.matcher(name).matches();
    }

    /** Of all the weights that it was taught with, those that a model file holds. */
    public static byte[] ownPart(byte[] all) {
        try (Weights none = Weights.learnable(0);
                Pass pass = none.newPass()) {
            NDList arrays = NDList.decode(pass.number(0).getManager(), all);
            arrays.removeIf(array -> !learns(array.getName()));
            return arrays.encode(NDList.Encoding.SAFETENSORS);
        }
    }

    /**
     * The loss on some lessons.
     *
     * @param doubt the share of each lesson that is spread over all bearings, which keeps generated text from teaching certainty
     */
    public static NDArray loss(Pass pass, List<Lesson> lessons, double doubt) {
        Outputs outputs = read(pass, lessons.stream().map(Lesson::query).toList());
        List<float[]> masks = new ArrayList<>();
        for (Lesson lesson : lessons) {
            float[] mask = new float[BEARINGS.size()];
            Arrays.fill(mask, 1e-6f);
            lesson.bearings().forEach(bearing -> mask[BEARINGS.indexOf(bearing)] = 1);
            masks.add(mask);
        }
        NDArray chances = outputs.bearings().logSoftmax(1);
        NDArray right = chances.exp()
                .mul(pass.matrix(masks, BEARINGS.size()))
                .sum(new int[] {1})
                .log();
        List<float[]> negative = lessons.stream()
                .map(lesson -> new float[] {lesson.negative() ? 1 : 0})
                .toList();
        return Losses.decisions(outputs.negative(), pass.matrix(negative, 1))
                .sub(right.sum())
                .sub(chances.sum().mul(pass.number(doubt / BEARINGS.size())));
    }

    /** One for each query. */
    List<Testimony> read(List<Query> queries) {
        if (queries.isEmpty()) {
            return List.of();
        }
        try (Pass pass = weights().newPass()) {
            Outputs outputs = read(pass, queries);
            float[] chances = outputs.bearings().softmax(1).toFloatArray();
            float[] negative = Activation.sigmoid(outputs.negative()).toFloatArray();
            List<Testimony> testimonies = new ArrayList<>();
            for (int query = 0; query < queries.size(); query++) {
                Map<Bearing, Double> bearings = new EnumMap<>(Bearing.class);
                for (Bearing bearing : BEARINGS) {
                    bearings.put(bearing, (double) chances[query * BEARINGS.size() + bearings.size()]);
                }
                testimonies.add(new Testimony(bearings, negative[query]));
            }
            return testimonies;
        }
    }

    private static Outputs read(Pass pass, List<Query> queries) {
        PackedTexts texts = new PackedTexts();
        queries.forEach(query -> new QueryRows(query, texts));
        // [queries, longest, WIDTH]
        NDArray states = pass.rows(ReaderNetwork.TRANSFORMER.read(pass, texts), texts.padded(pass));
        NDArray pooled = states.get(":, 0").concat(states.max(new int[] {1}), 1);
        NDArray gist = Activation.gelu(pass.linear("gist", pooled, 128));
        return new Outputs(pass.linear("bearing", gist, BEARINGS.size(), 0.3), pass.linear("negative", gist, 1, 0.3));
    }

    private synchronized Weights weights() {
        if (weights == null) {
            try (Weights both = Weights.learnable(0)) {
                both.restore(reader);
                both.restore(own);
                weights = Weights.readOnly(both.toBytes());
            }
        }
        return weights;
    }

    @Override
    public synchronized void close() {
        if (weights != null) {
            weights.close();
        }
    }
}

package dev.engram.machine.internal.english;

import ai.djl.ndarray.NDArray;
import ai.djl.nn.Activation;
import dev.engram.machine.internal.nn.PackedTexts;
import dev.engram.machine.internal.nn.Pass;
import dev.engram.machine.internal.nn.Weights;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads sentences for a yes-or-no question. It is the reader with attention and outputs of its own, and a model file holds only
 * those. Safe for many threads.
 */
public final class Checker implements AutoCloseable {
    private static final List<Bearing> BEARINGS = List.of(Bearing.values());

    private final byte[] reader;
    private final byte[] own;
    /** Made for the first question, since many stores are never asked one. */
    private @Nullable Weights weights;

    /** Logits: [queries, bearings] and [queries, 1]. */
    public record Outputs(NDArray bearings, NDArray negative) {}

    Checker(byte[] reader, byte[] own) {
        this.reader = reader;
        this.own = own;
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

    /** The network, which teaching shares. */
    public static Outputs read(Pass pass, List<Query> queries) {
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

package dev.engram.training.internal.english.verifier;

import ai.djl.Device;
import ai.djl.ndarray.NDArray;
import ai.djl.nn.Activation;
import ai.djl.nn.core.Linear;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.networks.Safetensors;
import dev.engram.machine.internal.networks.VerifierNetwork;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;

/** The network of {@link VerifierNetwork} in 32 bits, on PyTorch, so that its adapter can learn. */
public final class AdaptedNetwork implements AutoCloseable {
    private static final int WIDTH = VerifierNetwork.WIDTH;
    private static final int HEADS = VerifierNetwork.HEADS;
    private static final int RANK = 16;

    /** So many of the lowest layers stay as published. */
    private static final int FROZEN = 2;

    private static final List<Bearing> BEARINGS = List.of(Bearing.values());

    /** For each bearing, its first share of the published outputs: contradiction, entailment and neutral. */
    private static final float[][] START = {{0, 0, 1}, {0, 1, 0}, {0.9f, 0, 0}, {0.8f, 0, 0.1f}, {0.4f, 0, 0.4f}};

    /** The share of each lesson that is spread over all bearings, which keeps the network from learning certainty. */
    private static final double DOUBT = 0.02;

    private final Safetensors file = VerifierNetwork.published();
    private final Weights published = Weights.fixed(Device.cpu());
    private final Set<String> loaded = new HashSet<>();

    /** An adapter that changes nothing yet. */
    public Weights start(long seed) {
        Weights adapter = Weights.learnable(seed);
        for (String part : List.of(".weight", ".bias")) {
            float[] three = file.values("classifier" + part);
            int width = three.length / 3;
            float[] five = new float[BEARINGS.size() * width];
            for (int i = 0; i < five.length; i++) {
                for (int old = 0; old < 3; old++) {
                    five[i] += START[i / width][old] * three[old * width + i % width] / 2;
                }
            }
            adapter.put(
                    VerifierNetwork.OUTPUT + part,
                    five,
                    width == 1 ? new long[] {BEARINGS.size()} : new long[] {BEARINGS.size(), width});
        }
        return adapter;
    }

    /** The sum over some lessons. It is cheapest if they are of about one length. */
    NDArray loss(Pass pass, List<Lesson> lessons) {
        List<float[]> masks = new ArrayList<>();
        for (Lesson lesson : lessons) {
            float[] mask = new float[BEARINGS.size()];
            Arrays.fill(mask, 1e-6f);
            lesson.bearings().forEach(bearing -> mask[BEARINGS.indexOf(bearing)] = 1);
            masks.add(mask);
        }
        NDArray chances = logits(pass, lessons).logSoftmax(1);
        NDArray right = chances.exp()
                .mul(pass.matrix(masks, BEARINGS.size()))
                .sum(new int[] {1})
                .log();
        return right.sum()
                .add(chances.sum().mul(pass.number(DOUBT / BEARINGS.size())))
                .neg();
    }

    /** [lessons, bearings] */
    NDArray logits(Pass pass, List<Lesson> lessons) {
        List<long[]> pairs = lessons.stream()
                .map(lesson -> VerifierNetwork.pieces(lesson.text(), lesson.statement()))
                .toList();
        int length = pairs.stream().mapToInt(pair -> pair.length).max().orElseThrow();
        long[] ids = new long[pairs.size() * length];
        float[] padding = new float[ids.length];
        for (int i = 0; i < pairs.size(); i++) {
            System.arraycopy(pairs.get(i), 0, ids, i * length, pairs.get(i).length);
            Arrays.fill(padding, i * length + pairs.get(i).length, (i + 1) * length, -1e4f);
        }
        NDArray mask = pass.floats(padding, pairs.size(), 1, 1, length);
        NDArray states = normalize(
                pass,
                "deberta.embeddings.LayerNorm",
                pass.floats(file.rows(VerifierNetwork.WORDS, ids), pairs.size(), length, WIDTH));
        NDArray distances = normalize(
                pass,
                "deberta.encoder.LayerNorm",
                pass.floats(
                        file.rows(VerifierNetwork.DISTANCES, VerifierNetwork.distances(length)),
                        1,
                        2L * length,
                        WIDTH));
        for (int layer = 0; layer < VerifierNetwork.LAYERS; layer++) {
            String own = "deberta.encoder.layer." + layer + ".";
            boolean learns = layer >= FROZEN;
            NDArray attended = attend(pass, own + "attention.self.", states, distances, mask, learns);
            // Only the first piece's last state is used.
            if (layer == VerifierNetwork.LAYERS - 1) {
                states = states.get(":, 0");
                attended = attended.get(":, 0");
            }
            states = normalize(
                    pass,
                    own + "attention.output.LayerNorm",
                    states.add(dense(pass, own + "attention.output.dense", attended, learns)));
            NDArray inner = Activation.gelu(dense(pass, own + "intermediate.dense", states, learns));
            states = normalize(
                    pass, own + "output.LayerNorm", states.add(dense(pass, own + "output.dense", inner, learns)));
        }
        return pass.linear(
                VerifierNetwork.OUTPUT, Activation.gelu(dense(pass, "pooler.dense", states, true)), BEARINGS.size());
    }

    private NDArray attend(Pass pass, String prefix, NDArray states, NDArray distances, NDArray mask, boolean learns) {
        NDArray queries = heads(dense(pass, prefix + "query_proj", states, learns));
        NDArray keys = heads(dense(pass, prefix + "key_proj", states, learns));
        NDArray values = heads(dense(pass, prefix + "value_proj", states, learns));
        // [lessons, heads, length, length]
        NDArray scores = queries.matMul(keys.swapAxes(2, 3))
                .add(meet(pass, queries, dense(pass, prefix + "key_proj", distances, false), false))
                .add(meet(pass, keys, dense(pass, prefix + "query_proj", distances, false), true));
        return scores.mul(pass.number(VerifierNetwork.SCALE))
                .add(mask)
                .softmax(-1)
                .matMul(values)
                .swapAxes(1, 2)
                .reshape(states.getShape());
    }

    /** For each query and then each key, the product of one of the two with their distance. */
    private static NDArray meet(Pass pass, NDArray pieces, NDArray distances, boolean byKey) {
        long length = pieces.size(2);
        long rows = pieces.size(0) * HEADS;
        NDArray places = pass.indices(
                LongStream.range(0, length * length)
                        .map(pair -> {
                            long query = pair / length;
                            long key = pair % length;
                            return (byKey ? key : query) * 2 * length + query - key + length;
                        })
                        .toArray(),
                1,
                length * length);
        return pieces.matMul(heads(distances).swapAxes(2, 3))
                .reshape(rows, -1)
                .gather(places.broadcast(rows, length * length), 1)
                .reshape(-1, HEADS, length, length);
    }

    private static NDArray heads(NDArray rows) {
        return rows.reshape(rows.size(0), -1, HEADS, WIDTH / HEADS).swapAxes(1, 2);
    }

    private NDArray dense(Pass pass, String name, NDArray input, boolean learns) {
        int outputs = file.width(name + ".bias");
        long inputs = input.getShape().tail();
        NDArray result = pass.over(with(name, outputs, inputs)).linear(name, input, outputs);
        if (!learns) {
            return result;
        }
        NDArray down =
                pass.weight(name + VerifierNetwork.DOWN + ".weight", 1 / Math.sqrt((double) inputs), RANK, inputs);
        NDArray up = pass.weight(name + VerifierNetwork.UP + ".weight", 0, outputs, RANK);
        return result.add(Linear.linear(Linear.linear(input, down).head(), up).head());
    }

    private NDArray normalize(Pass pass, String name, NDArray input) {
        return pass.over(with(name, WIDTH)).normalize(name, input);
    }

    /** The published weights, once those of a name are among them. */
    private Weights with(String name, long... shape) {
        if (loaded.add(name)) {
            published.put(name + ".weight", file.values(name + ".weight"), shape);
            published.put(name + ".bias", file.values(name + ".bias"), shape[0]);
        }
        return published;
    }

    @Override
    public void close() {
        published.close();
    }
}

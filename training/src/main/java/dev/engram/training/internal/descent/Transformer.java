package dev.engram.training.internal.descent;

import ai.djl.Device;
import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDArrays;
import ai.djl.ndarray.NDList;
import ai.djl.nn.Activation;
import dev.engram.machine.internal.encode.prose.TunedLayers;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.networks.MiniLm;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * {@link TunedLayers} on PyTorch, where they learn.
 *
 * @param inner how many of each learned layer's {@link MiniLm#INNER} hidden units it keeps
 */
public record Transformer(TunedLayers tuned, int inner) {
    private static final int WIDTH = MiniLm.WIDTH;
    private static final List<String> NORMS = List.of("attention.output.LayerNorm", "output.LayerNorm");

    /** The frozen layers, each read when it is first needed.  */
    private static final Map<Placed, Weights> PUBLISHED = new ConcurrentHashMap<>();

    private record Placed(int layer, Device device) {}

    /** Weights to fine-tune. */
    public Weights start(long seed) {
        Weights weights = Weights.learnable(seed);
        for (int layer = tuned.frozen(); layer < tuned.layers(); layer++) {
            copy(layer, inner, weights);
        }
        return weights;
    }

    /** [rows, WIDTH]: each row's state. No row attends to another text's. */
    public NDArray read(Pass pass, PackedTexts texts) {
        NDArray states =
                readFrozen(pass, tuned.frozen(), texts).add(pass.linear("features", texts.features(pass), WIDTH, 0.1));
        for (int layer = tuned.frozen(); layer < tuned.layers(); layer++) {
            states = layer(pass, MiniLm.LAYER + layer + ".", inner, states, texts);
        }
        return states;
    }

    private static NDArray readFrozen(Pass pass, int layers, PackedTexts texts) {
        NDArray states = pass.over(published(0, pass.device())).normalize(MiniLm.INPUT_NORM, texts.inputs(pass));
        for (int layer = 0; layer < layers; layer++) {
            states = layer(
                    pass.over(published(layer, pass.device())),
                    MiniLm.LAYER + layer + ".",
                    MiniLm.INNER,
                    states,
                    texts);
        }
        return states;
    }

    private static NDArray layer(Pass pass, String name, int inner, NDArray input, PackedTexts texts) {
        NDArray attended = pass.linear(name + "attention.output.dense", attend(pass, name, input, texts), WIDTH);
        NDArray states = pass.normalize(name + "attention.output.LayerNorm", input.add(attended));
        NDArray hidden = Activation.gelu(pass.linear(name + "intermediate.dense", states, inner));
        return pass.normalize(name + "output.LayerNorm", states.add(pass.linear(name + "output.dense", hidden, WIDTH)));
    }

    private static NDArray attend(Pass pass, String name, NDArray states, PackedTexts texts) {
        float scale = (float) Math.sqrt((double) MiniLm.HEADS / WIDTH);
        NDList queries = texts.runs(
                pass.linear(name + "attention.self.query", states, WIDTH).mul(pass.number(scale)), MiniLm.HEADS);
        NDList keys = texts.runs(pass.linear(name + "attention.self.key", states, WIDTH), MiniLm.HEADS);
        NDList values = texts.runs(pass.linear(name + "attention.self.value", states, WIDTH), MiniLm.HEADS);
        NDList attended = new NDList();
        for (int run = 0; run < queries.size(); run++) {
            // [texts, HEADS, length, length]
            NDArray shares =
                    queries.get(run).matMul(keys.get(run).swapAxes(2, 3)).softmax(-1);
            attended.add(shares.matMul(values.get(run)).swapAxes(1, 2).reshape(-1, WIDTH));
        }
        return NDArrays.concat(attended);
    }

    private static Weights published(int layer, Device device) {
        return PUBLISHED.computeIfAbsent(new Placed(layer, device), unused -> {
            Weights weights = Weights.fixed(device);
            copyNorm(MiniLm.INPUT_NORM, weights);
            copy(layer, MiniLm.INNER, weights);
            return weights;
        });
    }

    private static void copy(int layer, int inner, Weights weights) {
        String name = MiniLm.LAYER + layer + ".";
        NORMS.forEach(norm -> copyNorm(name + norm, weights));
        for (String map : MiniLm.MAPS.subList(0, 4)) {
            weights.put(name + map + ".weight", MiniLm.shared().values(name + map + ".weight"), WIDTH, WIDTH);
            weights.put(name + map + ".bias", MiniLm.shared().values(name + map + ".bias"), WIDTH);
        }
        float[] up = MiniLm.shared().values(name + "intermediate.dense.weight");
        float[] bias = MiniLm.shared().values(name + "intermediate.dense.bias");
        float[] down = MiniLm.shared().values(name + "output.dense.weight");
        float[] keptUp = new float[inner * WIDTH];
        float[] keptBias = new float[inner];
        float[] keptDown = new float[WIDTH * inner];
        int[] kept = strongest(up, down, inner);
        for (int unit = 0; unit < inner; unit++) {
            keptBias[unit] = bias[kept[unit]];
            for (int i = 0; i < WIDTH; i++) {
                keptUp[unit * WIDTH + i] = up[kept[unit] * WIDTH + i];
                keptDown[i * inner + unit] = down[i * MiniLm.INNER + kept[unit]];
            }
        }
        weights.put(name + "intermediate.dense.weight", keptUp, inner, WIDTH);
        weights.put(name + "intermediate.dense.bias", keptBias, inner);
        weights.put(name + "output.dense.weight", keptDown, WIDTH, inner);
        weights.put(name + "output.dense.bias", MiniLm.shared().values(name + "output.dense.bias"), WIDTH);
    }

    /** The hidden units with the greatest product of the lengths of their weights in and out. */
    private static int[] strongest(float[] up, float[] down, int count) {
        double[] strength = new double[MiniLm.INNER];
        for (int unit = 0; unit < strength.length; unit++) {
            double in = 0;
            double out = 0;
            for (int i = 0; i < WIDTH; i++) {
                in += up[unit * WIDTH + i] * up[unit * WIDTH + i];
                out += down[i * MiniLm.INNER + unit] * down[i * MiniLm.INNER + unit];
            }
            strength[unit] = in * out;
        }
        return IntStream.range(0, strength.length)
                .boxed()
                .sorted(Comparator.comparingDouble(unit -> -strength[unit]))
                .limit(count)
                .mapToInt(Integer::intValue)
                .sorted()
                .toArray();
    }

    private static void copyNorm(String name, Weights weights) {
        weights.put(name + ".weight", MiniLm.shared().values(name + ".weight"), WIDTH);
        weights.put(name + ".bias", MiniLm.shared().values(name + ".bias"), WIDTH);
    }
}

package dev.engram.machine.internal.layers;

import ai.djl.Device;
import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDArrays;
import ai.djl.ndarray.NDList;
import ai.djl.nn.Activation;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * The first layers of {@link MiniLm}. The lowest of them stay as published, and a model file holds only the rest.
 *
 * @param frozen how many layers stay as published; the rows' features are added after them
 * @param inner how many of each learned layer's {@link MiniLm#INNER} hidden units it keeps
 * @param features how many kinds of feature a row can have
 */
public record Transformer(int layers, int frozen, int inner, int features) {
    /** How the names of the weights start that begin as pretrained ones. */
    public static final String PRETRAINED = "encoder.layer.";

    private static final int WIDTH = MiniLm.WIDTH;
    private static final String INPUT_NORM = "embeddings.LayerNorm";
    private static final List<String> NORMS = List.of("attention.output.LayerNorm", "output.LayerNorm");

    /** The frozen layers, each read when it is first needed. All models share them, for as long as the process lives. */
    private static final Map<Placed, Weights> PUBLISHED = new ConcurrentHashMap<>();

    private record Placed(int layer, Device device) {}

    /** Weights to fine-tune. */
    public Weights start(long seed) {
        Weights weights = Weights.learnable(seed);
        for (int layer = frozen; layer < layers; layer++) {
            copy(layer, inner, weights);
        }
        return weights;
    }

    /** [rows, WIDTH]: each row's state. No row attends to another text's. */
    public NDArray read(Pass pass, PackedTexts texts) {
        NDArray states = readFrozen(pass, frozen, texts)
                .add(pass.linear("features", texts.features(pass, features), WIDTH, 0.1));
        for (int layer = frozen; layer < layers; layer++) {
            states = layer(pass, PRETRAINED + layer + ".", inner, states, texts);
        }
        return states;
    }

    /** [rows × WIDTH]: each row's state after all layers, none of which has learned anything here. */
    static float[] readAsPublished(PackedTexts texts) {
        try (Pass pass = published(0, Torch.device()).newPass()) {
            return readFrozen(pass, MiniLm.LAYERS, texts).toFloatArray();
        }
    }

    private static NDArray readFrozen(Pass pass, int layers, PackedTexts texts) {
        NDArray states = pass.over(published(0, pass.device())).normalize(INPUT_NORM, texts.inputs(pass));
        for (int layer = 0; layer < layers; layer++) {
            states = layer(
                    pass.over(published(layer, pass.device())), PRETRAINED + layer + ".", MiniLm.INNER, states, texts);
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
            copyNorm(INPUT_NORM, weights);
            copy(layer, MiniLm.INNER, weights);
            return weights;
        });
    }

    private static void copy(int layer, int inner, Weights weights) {
        String name = PRETRAINED + layer + ".";
        NORMS.forEach(norm -> copyNorm(name + norm, weights));
        for (String map : MiniLm.MATRICES.subList(0, 4)) {
            weights.put(name + map + ".weight", MiniLm.matrix(layer, map), WIDTH, WIDTH);
            weights.put(name + map + ".bias", MiniLm.vector(name + map + ".bias"), WIDTH);
        }
        float[] up = MiniLm.matrix(layer, "intermediate.dense");
        float[] bias = MiniLm.vector(name + "intermediate.dense.bias");
        float[] down = MiniLm.matrix(layer, "output.dense");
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
        weights.put(name + "output.dense.bias", MiniLm.vector(name + "output.dense.bias"), WIDTH);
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
        weights.put(name + ".weight", MiniLm.vector(name + ".weight"), WIDTH);
        weights.put(name + ".bias", MiniLm.vector(name + ".bias"), WIDTH);
    }
}

package dev.engram.machine.internal.networks;

import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The steps that our networks share, over one set of weights. Those of BERT's family have the names that Hugging Face gives them. */
public record Layers(Graph graph, Parameters weights) {
    /** An affine map in 8 bits. */
    public String dense(String input, String name) {
        return graph.dense(input, weights.matrix(name), weights.values(name + ".bias"));
    }

    /** The same without rounding, for outputs. */
    public String exact(String input, String name) {
        float[] bias = weights.values(name + ".bias");
        float[] matrix = weights.values(name + ".weight");
        String columns = graph.transpose(graph.floats(matrix, bias.length, matrix.length / bias.length), 1L, 0L);
        return graph.apply("Add", graph.apply("MatMul", input, columns), graph.floats(bias));
    }

    /** Scales the last axis to a mean of 0 and a variance of 1. */
    public String standardize(String input, int width) {
        float[] ones = new float[width];
        Arrays.fill(ones, 1);
        return graph.apply("LayerNormalization", input, graph.floats(ones));
    }

    /** Residual convolutions of three pieces. Past a text's ends they see zeros.
     *
     * @param dilations for each layer, how far its window reaches on each side
     */
    public String windows(String input, String name, int... dilations) {
        String states = input;
        for (int layer = 0; layer < dilations.length; layer++) {
            long reach = dilations[layer];
            String padded = graph.apply("Pad", states, graph.integers(0L, reach, 0L, 0L, reach, 0L));
            String three = graph.along(
                    2,
                    "Concat",
                    graph.slice(padded, 1, 0, -2 * reach),
                    states,
                    graph.slice(padded, 1, 2 * reach, Long.MAX_VALUE));
            states = graph.apply("Add", states, graph.apply("Relu", dense(three, name + ".window" + layer)));
        }
        return standardize(states, weights.values(name + ".window0.bias").length);
    }

    String normalize(String input, String name) {
        return graph.apply("LayerNormalization", input, vector(name + ".weight"), vector(name + ".bias"));
    }

    /** One layer of BERT. */
    String transform(String states, String layer, int heads) {
        List<String> maps = Stream.of("query", "key", "value")
                .map(map -> layer + "attention.self." + map)
                .toList();
        Matrix matrices = Matrix.sideBySide(maps.stream().map(weights::matrix).toList());
        FloatBuffer biases = FloatBuffer.allocate(matrices.outputs());
        maps.forEach(map -> biases.put(weights.values(map + ".bias")));
        return finish(graph.attend(states, matrices, biases.array(), heads), states, layer);
    }

    /** The rest of a layer, once its heads have attended. */
    String finish(String attended, String input, String layer) {
        String states = addTo(input, attended, layer + "attention.output.");
        return addTo(states, graph.fused("Gelu", dense(states, layer + "intermediate.dense")), layer + "output.");
    }

    private String addTo(String states, String change, String block) {
        return graph.fused(
                "SkipLayerNormalization",
                dense(change, block + "dense"),
                states,
                vector(block + "LayerNorm.weight"),
                vector(block + "LayerNorm.bias"));
    }

    private String vector(String name) {
        return graph.floats(weights.values(name));
    }
}

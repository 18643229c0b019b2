package dev.engram.machine.internal.networks;

import java.util.function.Function;

/** The steps that transformers of BERT's family share, from weights under the names that Hugging Face gives them. */
record Layers(Graph graph, Function<String, float[]> weights) {
    String dense(String input, String name) {
        float[] bias = weights.apply(name + ".bias");
        return graph.dense(input, graph.round(weights.apply(name + ".weight"), bias.length), graph.floats(bias));
    }

    /** The same in 32 bits, for outputs. */
    String exact(String input, String name) {
        float[] bias = weights.apply(name + ".bias");
        float[] matrix = weights.apply(name + ".weight");
        String columns = graph.transpose(graph.floats(matrix, bias.length, matrix.length / bias.length), 1L, 0L);
        return graph.apply("Add", graph.apply("MatMul", input, columns), graph.floats(bias));
    }

    String normalize(String input, String name) {
        return graph.apply("LayerNormalization", input, vector(name + ".weight"), vector(name + ".bias"));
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
        return graph.floats(weights.apply(name));
    }
}

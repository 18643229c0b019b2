package dev.engram.machine.internal.encode.prose;

import dev.engram.machine.internal.networks.Graph;
import dev.engram.machine.internal.networks.Layers;
import dev.engram.machine.internal.networks.MiniLm;
import dev.engram.machine.internal.networks.OnnxNetwork;
import dev.engram.machine.internal.networks.Tensor;
import java.util.HashMap;
import java.util.Map;

/**
 * The first layers of {@link MiniLm}, tuned to a task. The lowest of them stay as published, and a file of weights holds only the rest.
 *
 * @param frozen how many stay as published; the pieces' {@link Features} are added after them
 */
public record TunedLayers(int layers, int frozen) {
    private static final String FEATURES = "features";
    private static final String FIRSTS = "firsts";

    /** What a graph that {@linkplain #readPieces reads pieces} takes of a text. */
    public static Map<String, Tensor> pieceInputs(Pieces text) {
        return Map.of(
                OnnxNetwork.VECTORS,
                Tensor.rows(text.vectors(), MiniLm.WIDTH),
                FEATURES,
                Tensor.rows(text.features(), Features.SHAPES));
    }

    /** The same for one that {@linkplain #read reads tokens}. The text has one. */
    public static Map<String, Tensor> inputs(Pieces text) {
        Map<String, Tensor> inputs = new HashMap<>(pieceInputs(text));
        inputs.put(FIRSTS, Tensor.of(text.positions(), 1, text.tokens(), 1));
        return inputs;
    }

    /** The last state of each piece. */
    public String readPieces(Layers tuned) {
        Graph graph = tuned.graph();
        String states =
                graph.apply("Add", MiniLm.shared().read(graph, frozen), tuned.exact(graph.input(FEATURES), FEATURES));
        return MiniLm.readOn(tuned, states, frozen, layers);
    }

    /** That of each token's first piece. */
    public String read(Layers tuned) {
        return tuned.graph().pick(readPieces(tuned), FIRSTS);
    }
}

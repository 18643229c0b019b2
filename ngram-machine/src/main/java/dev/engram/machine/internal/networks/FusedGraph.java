package dev.engram.machine.internal.networks;

import static java.util.Objects.requireNonNull;

import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import com.google.protobuf.ByteString;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * MiniLM's weights under a graph of ONNX Runtime's fused operators: eight nodes a layer where the published one has 37,
 * which the runtime cannot fuse by itself. It takes one text, so it needs no mask and no segments.
 */
final class FusedGraph {
    private static final int LAYERS = 6;
    private static final int HEADS = 12;

    private final Map<String, TensorProto> published = new LinkedHashMap<>();
    private final Graph graph = new Graph();

    /** The file gives its matrices no names. They stand in the order of their use, and their zero points are all 0. */
    private final Iterator<String> matrices;

    private FusedGraph(ModelProto file) {
        file.getGraph().getInitializerList().forEach(tensor -> published.put(tensor.getName(), tensor));
        matrices = published.keySet().stream()
                .filter(name -> name.startsWith("onnx::MatMul") && name.endsWith("_quantized"))
                .map(name -> name.replace("_quantized", ""))
                .toList()
                .iterator();
    }

    /** A model from the pieces {@code input_ids} and their {@code positions}, each [1, pieces], to their last states. */
    static byte[] of(byte[] file) throws IOException {
        return new FusedGraph(ModelProto.parseFrom(file)).build();
    }

    private byte[] build() {
        String segment = graph.constant(Graph.tensor(TensorProto.DataType.INT64).addInt64Data(0));
        String pieces = graph.apply(
                "Add",
                lookUp("word", graph.input("input_ids", TensorProto.DataType.INT64)),
                lookUp("token_type", segment));
        String states = normalize(
                pieces, lookUp("position", graph.input("positions", TensorProto.DataType.INT64)), "embeddings.");
        for (int layer = 0; layer < LAYERS; layer++) {
            String own = "encoder.layer." + layer + ".";
            String attended = dense(attend(states, own + "attention.self."), own + "attention.output.");
            states = normalize(attended, states, own + "attention.output.");
            String inner = graph.fused("Gelu", dense(states, own + "intermediate."));
            states = normalize(dense(inner, own + "output."), states, own + "output.");
        }
        return graph.build(states);
    }

    private String lookUp(String table, String rows) {
        String name = "embeddings." + table + "_embeddings.weight";
        String levels = graph.apply("Gather", keep(name + "_quantized"), rows);
        return graph.apply("DequantizeLinear", levels, keep(name + "_scale"), keep(name + "_zero_point"));
    }

    private String attend(String states, String prefix) {
        List<String> three = List.of(matrices.next(), matrices.next(), matrices.next());
        return graph.attend(
                states,
                new Graph.Rounded(sideBySide(three, "_quantized"), sideBySide(three, "_scale")),
                sideBySide(List.of(prefix + "query", prefix + "key", prefix + "value"), ".bias"),
                HEADS);
    }

    private String dense(String input, String prefix) {
        String matrix = matrices.next();
        return graph.dense(
                input,
                new Graph.Rounded(keep(matrix + "_quantized"), keep(matrix + "_scale")),
                keep(prefix + "dense.bias"));
    }

    private String normalize(String one, String other, String prefix) {
        return graph.fused(
                "SkipLayerNormalization",
                one,
                other,
                keep(prefix + "LayerNorm.weight"),
                keep(prefix + "LayerNorm.bias"));
    }

    private String keep(String name) {
        return graph.constant(requireNonNull(published.get(name), name).toBuilder());
    }

    /** Joins tensors of one shape along their last dimension. */
    private String sideBySide(List<String> stems, String ending) {
        List<TensorProto> parts = stems.stream()
                .map(stem -> requireNonNull(published.get(stem + ending)))
                .toList();
        TensorProto first = parts.get(0);
        int last = first.getDimsCount() - 1;
        TensorProto.Builder joined =
                first.toBuilder().clearFloatData().setDims(last, parts.size() * first.getDims(last));
        parts.forEach(part -> joined.addAllFloatData(part.getFloatDataList()));
        if (first.hasRawData()) {
            int width = first.getRawData().size() / (last == 0 ? 1 : (int) first.getDims(0));
            List<ByteString> rows = new ArrayList<>();
            for (int start = 0; start < first.getRawData().size(); start += width) {
                for (TensorProto part : parts) {
                    rows.add(part.getRawData().substring(start, start + width));
                }
            }
            joined.setRawData(ByteString.copyFrom(rows));
        }
        return graph.constant(joined);
    }
}

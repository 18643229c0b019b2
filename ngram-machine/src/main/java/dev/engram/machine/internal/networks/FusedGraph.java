package dev.engram.machine.internal.networks;

import static java.util.Objects.requireNonNull;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.OperatorSetIdProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TypeProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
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
    private static final String RUNTIME = "com.microsoft";

    private final Map<String, TensorProto> published = new LinkedHashMap<>();
    private final GraphProto.Builder graph = GraphProto.newBuilder().setName("fused");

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
        List.of("input_ids", "positions")
                .forEach(name -> graph.addInput(value(name, TensorProto.DataType.INT64_VALUE)));
        graph.addInitializer(TensorProto.newBuilder()
                .setName("segment")
                .setDataType(TensorProto.DataType.INT64_VALUE)
                .addInt64Data(0));
        String pieces = node("", "Add", lookUp("word", "input_ids"), lookUp("token_type", "segment"))
                .getOutput(0);
        String states = normalize(pieces, lookUp("position", "positions"), "embeddings.");
        for (int layer = 0; layer < LAYERS; layer++) {
            String own = "encoder.layer." + layer + ".";
            String attended = dense(attend(states, own + "attention.self."), own + "attention.output.");
            states = normalize(attended, states, own + "attention.output.");
            String inner =
                    node(RUNTIME, "Gelu", dense(states, own + "intermediate.")).getOutput(0);
            states = normalize(dense(inner, own + "output."), states, own + "output.");
        }
        return ModelProto.newBuilder()
                .setIrVersion(7)
                .addOpsetImport(OperatorSetIdProto.newBuilder().setVersion(13))
                .addOpsetImport(
                        OperatorSetIdProto.newBuilder().setDomain(RUNTIME).setVersion(1))
                .setGraph(graph.addOutput(value(states, TensorProto.DataType.FLOAT_VALUE)))
                .build()
                .toByteArray();
    }

    private String lookUp(String table, String rows) {
        String name = "embeddings." + table + "_embeddings.weight";
        String levels = node("", "Gather", keep(name + "_quantized"), rows).getOutput(0);
        return node("", "DequantizeLinear", levels, keep(name + "_scale"), keep(name + "_zero_point"))
                .getOutput(0);
    }

    private String attend(String states, String prefix) {
        List<String> three = List.of(matrices.next(), matrices.next(), matrices.next());
        NodeProto.Builder input = node("", "DynamicQuantizeLinear", states)
                .addOutput(prefix + "scale")
                .addOutput(prefix + "zero");
        return node(
                        RUNTIME,
                        "QAttention",
                        input.getOutput(0),
                        sideBySide(three, "_quantized"),
                        sideBySide(List.of(prefix + "query", prefix + "key", prefix + "value"), ".bias"),
                        input.getOutput(1),
                        sideBySide(three, "_scale"),
                        "",
                        input.getOutput(2))
                .addAttribute(AttributeProto.newBuilder()
                        .setName("num_heads")
                        .setType(AttributeProto.AttributeType.INT)
                        .setI(HEADS))
                .getOutput(0);
    }

    private String dense(String input, String prefix) {
        String matrix = matrices.next();
        return node(
                        RUNTIME,
                        "DynamicQuantizeMatMul",
                        input,
                        keep(matrix + "_quantized"),
                        keep(matrix + "_scale"),
                        "",
                        keep(prefix + "dense.bias"))
                .getOutput(0);
    }

    private String normalize(String one, String other, String prefix) {
        return node(
                        RUNTIME,
                        "SkipLayerNormalization",
                        one,
                        other,
                        keep(prefix + "LayerNorm.weight"),
                        keep(prefix + "LayerNorm.bias"))
                .getOutput(0);
    }

    private NodeProto.Builder node(String domain, String operator, String... inputs) {
        return graph.addNodeBuilder()
                .setDomain(domain)
                .setOpType(operator)
                .addAllInput(List.of(inputs))
                .addOutput("node" + graph.getNodeCount());
    }

    private String keep(String name) {
        graph.addInitializer(requireNonNull(published.get(name), name));
        return name;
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
        graph.addInitializer(joined);
        return first.getName();
    }

    private static ValueInfoProto.Builder value(String name, int type) {
        return ValueInfoProto.newBuilder()
                .setName(name)
                .setType(TypeProto.newBuilder()
                        .setTensorType(TypeProto.Tensor.newBuilder().setElemType(type)));
    }
}

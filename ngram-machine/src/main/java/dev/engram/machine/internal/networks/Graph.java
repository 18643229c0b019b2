package dev.engram.machine.internal.networks;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.OperatorSetIdProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TypeProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.LongStream;

/** An ONNX graph in the making. Each step returns the name of its result. */
final class Graph {
    /** The domain of ONNX Runtime's fused operators. */
    static final String RUNTIME = "com.microsoft";

    /** Processors without VNNI add two products in 16 bits, which larger weights would overflow. */
    private static final float LEVELS = 63;

    private final GraphProto.Builder graph = GraphProto.newBuilder().setName("fused");

    /** A matrix in 8 bits, [inputs, outputs], with a scale for each output. */
    record Rounded(String levels, String scales) {}

    String input(String name, TensorProto.DataType type) {
        graph.addInput(value(name, type));
        return name;
    }

    NodeProto.Builder node(String domain, String operator, String... inputs) {
        return graph.addNodeBuilder()
                .setDomain(domain)
                .setOpType(operator)
                .addAllInput(List.of(inputs))
                .addOutput("node" + graph.getNodeCount());
    }

    String apply(String operator, String... inputs) {
        return node("", operator, inputs).getOutput(0);
    }

    String fused(String operator, String... inputs) {
        return node(RUNTIME, operator, inputs).getOutput(0);
    }

    String transpose(String input, Long... axes) {
        return node("", "Transpose", input)
                .addAttribute(
                        attribute("perm", AttributeProto.AttributeType.INTS).addAllInts(List.of(axes)))
                .getOutput(0);
    }

    /** Self-attention, from the matrices of queries, keys and values side by side. */
    String attend(String states, Rounded matrices, String bias, int heads) {
        NodeProto.Builder input = node("", "DynamicQuantizeLinear", states)
                .addOutput(states + "scale")
                .addOutput(states + "zero");
        return node(
                        RUNTIME,
                        "QAttention",
                        input.getOutput(0),
                        matrices.levels(),
                        bias,
                        input.getOutput(1),
                        matrices.scales(),
                        "",
                        input.getOutput(2))
                .addAttribute(
                        attribute("num_heads", AttributeProto.AttributeType.INT).setI(heads))
                .getOutput(0);
    }

    String dense(String input, Rounded matrix, String bias) {
        return fused("DynamicQuantizeMatMul", input, matrix.levels(), matrix.scales(), "", bias);
    }

    String constant(TensorProto.Builder tensor) {
        String name = "constant" + graph.getInitializerCount();
        graph.addInitializer(tensor.setName(name));
        return name;
    }

    String integers(Long... values) {
        return constant(tensor(TensorProto.DataType.INT64, values.length).addAllInt64Data(List.of(values)));
    }

    String floats(float[] values) {
        return floats(values, values.length);
    }

    String floats(float[] values, long... shape) {
        ByteBuffer bytes = ByteBuffer.allocate(values.length * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(values);
        return constant(tensor(TensorProto.DataType.FLOAT, shape).setRawData(ByteString.copyFrom(bytes)));
    }

    /** Of a matrix that has a row for each output. */
    Rounded round(float[] matrix, int outputs) {
        int inputs = matrix.length / outputs;
        byte[] levels = new byte[matrix.length];
        float[] scales = new float[outputs];
        for (int row = 0; row < outputs; row++) {
            float largest = Float.MIN_NORMAL;
            for (int i = 0; i < inputs; i++) {
                largest = Math.max(largest, Math.abs(matrix[row * inputs + i]));
            }
            scales[row] = largest / LEVELS;
            for (int i = 0; i < inputs; i++) {
                levels[i * outputs + row] = (byte) Math.round(matrix[row * inputs + i] / scales[row]);
            }
        }
        return new Rounded(
                constant(tensor(TensorProto.DataType.INT8, inputs, outputs)
                        .setRawData(UnsafeByteOperations.unsafeWrap(levels))),
                floats(scales));
    }

    byte[] build(String output) {
        return ModelProto.newBuilder()
                .setIrVersion(7)
                .addOpsetImport(OperatorSetIdProto.newBuilder().setVersion(13))
                .addOpsetImport(
                        OperatorSetIdProto.newBuilder().setDomain(RUNTIME).setVersion(1))
                .setGraph(graph.addOutput(value(output, TensorProto.DataType.FLOAT)))
                .build()
                .toByteArray();
    }

    static AttributeProto.Builder attribute(String name, AttributeProto.AttributeType type) {
        return AttributeProto.newBuilder().setName(name).setType(type);
    }

    static TensorProto.Builder tensor(TensorProto.DataType type, long... shape) {
        return TensorProto.newBuilder()
                .setDataType(type.getNumber())
                .addAllDims(LongStream.of(shape).boxed().toList());
    }

    private static ValueInfoProto.Builder value(String name, TensorProto.DataType type) {
        return ValueInfoProto.newBuilder()
                .setName(name)
                .setType(TypeProto.newBuilder()
                        .setTensorType(TypeProto.Tensor.newBuilder().setElemType(type.getNumber())));
    }
}

package dev.engram.machine.internal.networks;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.OperatorSetIdProto;
import ai.onnx.proto.OnnxMl.StringStringEntryProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TypeProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import com.google.protobuf.ByteString;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;

/**
 * An ONNX graph in the making. Each step returns the name of its result. States are [texts, pieces, width]. Inputs and outputs have
 * 32 bits, whatever the {@link Backend} works in.
 */
public final class Graph {
    /** The domain of ONNX Runtime's fused operators. */
    static final String RUNTIME = "com.microsoft";

    private final GraphProto.Builder graph = GraphProto.newBuilder().setName("fused");
    private final boolean isHalf;
    private final Path folder;

    /** @param folder takes each matrix as it is made, so that neither the heap nor the runtime's parser holds them all */
    Graph(boolean isHalf, Path folder) {
        this.isHalf = isHalf;
        this.folder = folder;
    }

    public String input(String name) {
        graph.addInput(value(name, TensorProto.DataType.FLOAT));
        return narrow(name);
    }

    /** The states at some places of each text. The input of that name holds them, as [texts, places, 1]. */
    public String pick(String states, String places) {
        graph.addInput(value(places, TensorProto.DataType.INT64));
        return with("batch_dims", 1, node("", "GatherND", states, places));
    }

    public String apply(String operator, String... inputs) {
        return node("", operator, inputs).getOutput(0);
    }

    /** For an operator that works along one axis. */
    public String along(int axis, String operator, String... inputs) {
        return with("axis", axis, node("", operator, inputs));
    }

    /** Over each text's pieces, to [texts, 1, width]. */
    public String greatest(String states) {
        return with("axes", List.of(1L), node("", "ReduceMax", states));
    }

    /** Likewise. */
    public String mean(String states) {
        return with("axes", List.of(1L), node("", "ReduceMean", states));
    }

    /** The end is exclusive, and may be counted from the back. */
    public String slice(String input, long axis, long start, long end) {
        return apply("Slice", input, integers(start), integers(end), integers(axis));
    }

    public String transpose(String input, Long... axes) {
        return with("perm", List.of(axes), node("", "Transpose", input));
    }

    public String floats(float... values) {
        return floats(values, values.length);
    }

    String floats(float[] values, long... shape) {
        return narrow(wide(values, shape));
    }

    String integers(Long... values) {
        return constant(tensor(TensorProto.DataType.INT64, values.length).addAllInt64Data(List.of(values)));
    }

    String fused(String operator, String... inputs) {
        return node(RUNTIME, operator, inputs).getOutput(0);
    }

    /** Self-attention, from the matrices of queries, keys and values side by side. */
    String attend(String states, Matrix matrices, float[] bias, int heads) {
        if (isHalf) {
            return with("num_heads", heads, node(RUNTIME, "Attention", states, unrounded(matrices), floats(bias)));
        }
        NodeProto.Builder input = node("", "DynamicQuantizeLinear", states)
                .addOutput(states + "scale")
                .addOutput(states + "zero");
        return with(
                "num_heads",
                heads,
                node(
                        RUNTIME,
                        "QAttention",
                        input.getOutput(0),
                        levels(matrices),
                        floats(bias),
                        input.getOutput(1),
                        floats(matrices.scales()),
                        "",
                        input.getOutput(2)));
    }

    /** Attention whose scores are scaled, and then have something added: [texts, heads, pieces, pieces]. */
    String attend(String queries, String keys, String values, String added, int heads, float scale) {
        NodeProto.Builder node = node(RUNTIME, "MultiHeadAttention", queries, keys, values, "", "", added);
        node.addAttributeBuilder()
                .setName("scale")
                .setType(AttributeProto.AttributeType.FLOAT)
                .setF(scale);
        return with("num_heads", heads, node);
    }

    String dense(String input, Matrix matrix, float[] bias) {
        return isHalf
                ? apply("Add", apply("MatMul", input, unrounded(matrix)), floats(bias))
                : fused("DynamicQuantizeMatMul", input, levels(matrix), floats(matrix.scales()), "", floats(bias));
    }

    /** Returns its file, which is beside the matrices. */
    Path build(List<String> outputs) throws IOException {
        for (String output : outputs) {
            graph.addOutput(
                    value(isHalf ? cast(output, TensorProto.DataType.FLOAT) : output, TensorProto.DataType.FLOAT));
        }
        ModelProto model = ModelProto.newBuilder()
                .setIrVersion(7)
                .addOpsetImport(OperatorSetIdProto.newBuilder().setVersion(13))
                .addOpsetImport(
                        OperatorSetIdProto.newBuilder().setDomain(RUNTIME).setVersion(1))
                .setGraph(graph)
                .build();
        return Files.write(folder.resolve("graph.onnx"), model.toByteArray());
    }

    private NodeProto.Builder node(String domain, String operator, String... inputs) {
        return graph.addNodeBuilder()
                .setDomain(domain)
                .setOpType(operator)
                .addAllInput(List.of(inputs))
                .addOutput("node" + graph.getNodeCount());
    }

    /** A GPU has the same rounded weights as a processor. The runtime works them out once, when it loads the graph. */
    private String unrounded(Matrix matrix) {
        return narrow(apply(
                "Mul", cast(levels(matrix), TensorProto.DataType.FLOAT), wide(matrix.scales(), matrix.outputs())));
    }

    private String levels(Matrix matrix) {
        String file = "matrix" + graph.getInitializerCount();
        try {
            Files.write(folder.resolve(file), matrix.levels());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return constant(tensor(TensorProto.DataType.INT8, matrix.inputs(), matrix.outputs())
                .setDataLocation(TensorProto.DataLocation.EXTERNAL)
                .addExternalData(
                        StringStringEntryProto.newBuilder().setKey("location").setValue(file)));
    }

    private String wide(float[] values, long... shape) {
        ByteBuffer bytes = ByteBuffer.allocate(values.length * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(values);
        return constant(tensor(TensorProto.DataType.FLOAT, shape).setRawData(ByteString.copyFrom(bytes)));
    }

    private String narrow(String floats) {
        return isHalf ? cast(floats, TensorProto.DataType.FLOAT16) : floats;
    }

    private String cast(String input, TensorProto.DataType type) {
        return with("to", type.getNumber(), node("", "Cast", input));
    }

    private String constant(TensorProto.Builder tensor) {
        String name = "constant" + graph.getInitializerCount();
        graph.addInitializer(tensor.setName(name));
        return name;
    }

    private static String with(String name, int value, NodeProto.Builder node) {
        node.addAttributeBuilder()
                .setName(name)
                .setType(AttributeProto.AttributeType.INT)
                .setI(value);
        return node.getOutput(0);
    }

    private static String with(String name, List<Long> values, NodeProto.Builder node) {
        node.addAttributeBuilder()
                .setName(name)
                .setType(AttributeProto.AttributeType.INTS)
                .addAllInts(values);
        return node.getOutput(0);
    }

    private static TensorProto.Builder tensor(TensorProto.DataType type, long... shape) {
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

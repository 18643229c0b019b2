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

/** DeBERTa's attention, in which a query and a key each also meet the vector of their distance. */
final class RelativeAttention {
    private static final long HEADS = VerifierNetwork.HEADS;
    private static final long WIDTH = VerifierNetwork.WIDTH;

    private final Graph graph;
    private final Layers layers;
    private final Layers published;
    private final String distances;
    private final String first;
    private final String end;
    private final String square;
    private final String byQuery;
    private final String byKey;

    /** @param published maps the distances, which no adapter changes */
    RelativeAttention(Layers layers, Layers published) {
        this.graph = layers.graph();
        this.layers = layers;
        this.published = published;
        float[] table = published.weights().apply(VerifierNetwork.DISTANCES);
        this.distances = published.normalize(graph.floats(table, 1, table.length / WIDTH, WIDTH), "deberta.encoder.LayerNorm");
        String range = row("range");
        this.first = graph.apply("Gather", range, graph.integers(0L));
        this.end = graph.apply("Gather", range, graph.integers(1L));
        this.square = row("square");
        this.byQuery = row("byQuery");
        this.byKey = row("byKey");
    }

    String attend(String states, String prefix) {
        String queries = heads(layers.dense(states, prefix + "query_proj"));
        String keys = heads(layers.dense(states, prefix + "key_proj"));
        String values = heads(layers.dense(states, prefix + "value_proj"));
        String relative = graph.apply("Add", meet(queries, prefix + "key_proj", byQuery), meet(keys, prefix + "query_proj", byKey));
        String scores = graph.apply("Add", product(queries, keys), graph.apply("Reshape", relative, square));
        String shares = graph.apply("Softmax", graph.apply("Mul", scores, graph.floats(new float[] {VerifierNetwork.SCALE})));
        return graph.apply("Reshape", graph.transpose(graph.apply("MatMul", shares, values), 0L, 2L, 1L, 3L), graph.integers(1L, -1L, WIDTH));
    }

    /** [heads, pieces × pieces]. The runtime maps all distances once, when it loads the graph. */
    private String meet(String pieces, String map, String places) {
        String needed = graph.apply("Slice", heads(published.exact(distances, map)), first, end, graph.integers(2L));
        String all = graph.apply("Reshape", product(pieces, needed), graph.integers(HEADS, -1L));
        return graph.node("", "Gather", all, places)
                .addAttribute(Graph.attribute("axis", AttributeProto.AttributeType.INT).setI(1))
                .getOutput(0);
    }

    private String product(String rows, String others) {
        return graph.apply("MatMul", rows, graph.transpose(others, 0L, 1L, 3L, 2L));
    }

    /** [1, heads, rows, width ÷ heads] */
    private String heads(String rows) {
        return graph.transpose(graph.apply("Reshape", rows, graph.integers(1L, -1L, HEADS, WIDTH / HEADS)), 0L, 2L, 1L, 3L);
    }

    private String row(String input) {
        return graph.apply("Reshape", graph.input(input, TensorProto.DataType.INT64), graph.integers(-1L));
    }
}

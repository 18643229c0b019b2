package dev.engram.machine.internal.networks;

import static java.util.Objects.requireNonNull;

import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The pretrained all-MiniLM-L6-v2, read once from its ONNX file, whose weights have 8 bits. */
public final class MiniLm extends Parameters {
    public static final int WIDTH = 384;
    public static final int LAYERS = 6;
    public static final int HEADS = 12;
    public static final int INNER = 1536;

    /** How the names of a layer's weights start, before its number. */
    public static final String LAYER = "encoder.layer.";

    public static final String INPUT_NORM = "embeddings.LayerNorm";

    /** The affine maps of one layer. The file gives their matrices no names: they stand in this order, layer by layer. */
    public static final List<String> MAPS = List.of(
            "attention.self.query",
            "attention.self.key",
            "attention.self.value",
            "attention.output.dense",
            "intermediate.dense",
            "output.dense");

    private static final Lazy<MiniLm> SHARED = new Lazy<>(MiniLm::new);

    private final Map<String, float[]> vectors = new HashMap<>();
    private final Map<String, Matrix> matrices = new HashMap<>();
    private final Table words;
    private final Table places;
    private final Table segments;

    private MiniLm() {
        List<TensorProto> tensors;
        try {
            tensors = ModelProto.parseFrom(PinnedFile.MINI_LM.read()).getGraph().getInitializerList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Map<String, byte[]> levels = new LinkedHashMap<>();
        for (TensorProto tensor : tensors) {
            if (tensor.getName().endsWith("_quantized")) {
                levels.put(
                        tensor.getName().replace("_quantized", ""),
                        tensor.getRawData().toByteArray());
            } else {
                vectors.put(tensor.getName(), floats(tensor));
            }
        }
        // Their zero points are all 0.
        levels.keySet().stream()
                .filter(name -> name.startsWith("onnx::MatMul"))
                .forEach(name -> matrices.put(
                        LAYER + matrices.size() / MAPS.size() + "." + MAPS.get(matrices.size() % MAPS.size()),
                        new Matrix(requireNonNull(levels.get(name)), values(name + "_scale"))));
        this.words = table("word", levels);
        this.places = table("position", levels);
        this.segments = table("token_type", levels);
    }

    public static MiniLm shared() {
        return SHARED.get();
    }

    /** Adds a word piece's vector to a sum. */
    public void addPiece(int piece, float[] sum) {
        words.addRow(piece, sum, 0);
    }

    /** [pieces × WIDTH]: all that the first layer is told of one text's pieces. */
    public float[] inputs(long... pieces) {
        float[] inputs = new float[pieces.length * WIDTH];
        for (int i = 0; i < pieces.length; i++) {
            words.addRow((int) pieces[i], inputs, i * WIDTH);
            places.addRow(i, inputs, i * WIDTH);
            segments.addRow(0, inputs, i * WIDTH);
        }
        return inputs;
    }

    /** The states after so many layers, from the {@link #inputs} that a graph takes as {@link OnnxNetwork#VECTORS}. */
    public String read(Graph graph, int layers) {
        Layers own = new Layers(graph, this);
        return readOn(own, own.normalize(graph.input(OnnxNetwork.VECTORS), INPUT_NORM), 0, layers);
    }

    /** Goes on through some layers of this shape, whose weights may have been tuned. The last is exclusive. */
    public static String readOn(Layers layers, String input, int first, int end) {
        String states = input;
        for (int layer = first; layer < end; layer++) {
            states = layers.transform(states, LAYER + layer + ".", HEADS);
        }
        return states;
    }

    @Override
    public float[] values(String name) {
        Matrix matrix = name.endsWith(".weight") ? matrices.get(name.replace(".weight", "")) : null;
        return matrix == null ? requireNonNull(vectors.get(name), name) : matrix.values();
    }

    @Override
    Matrix matrix(String map) {
        return requireNonNull(matrices.get(map), map);
    }

    private Table table(String kind, Map<String, byte[]> levels) {
        String name = "embeddings." + kind + "_embeddings.weight";
        return new Table(requireNonNull(levels.get(name)), values(name + "_scale")[0], values(name + "_zero_point")[0]);
    }

    /** A bias, a scale or a zero point. */
    private static float[] floats(TensorProto tensor) {
        ByteBuffer raw = tensor.getRawData().asReadOnlyByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
        float[] values = new float
                [(int) tensor.getDimsList().stream().mapToLong(Long::longValue).reduce(1, Math::multiplyExact)];
        for (int i = 0; i < values.length; i++) {
            if (tensor.getDataType() == TensorProto.DataType.FLOAT_VALUE) {
                values[i] = tensor.hasRawData() ? raw.getFloat() : tensor.getFloatData(i);
            } else {
                values[i] = (float) (tensor.hasRawData() ? Byte.toUnsignedInt(raw.get()) : tensor.getInt32Data(i));
            }
        }
        return values;
    }

    /** Unsigned 8-bit rows with one scale. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Table(byte[] levels, float scale, float zero) {
        void addRow(int row, float[] to, int at) {
            for (int i = 0; i < WIDTH; i++) {
                to[at + i] += (Byte.toUnsignedInt(levels[row * WIDTH + i]) - zero) * scale;
            }
        }
    }
}

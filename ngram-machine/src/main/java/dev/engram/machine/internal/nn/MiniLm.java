package dev.engram.machine.internal.nn;

import com.google.protobuf.ByteString;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The pretrained all-MiniLM-L6-v2, read once from the ONNX file in its Maven artifact. That file holds 8-bit weights,
 * and gives its matrices no names: they stand in the order of {@link #MATRICES}, layer by layer.
 */
public final class MiniLm {
    public static final int WIDTH = 384;
    public static final int LAYERS = 6;
    public static final int HEADS = 12;
    public static final int INNER = 1536;

    /** The affine maps of one layer. */
    static final List<String> MATRICES = List.of(
            "attention.self.query",
            "attention.self.key",
            "attention.self.value",
            "attention.output.dense",
            "intermediate.dense",
            "output.dense");

    private static final String FILE = "/all-minilm-l6-v2-q.onnx";
    private static final Map<String, OnnxTensor> TENSORS = OnnxTensor.readAll(FILE);
    private static final Table WORDS = new Table("embeddings.word_embeddings.weight");
    private static final Table PLACES = new Table("embeddings.position_embeddings.weight");
    private static final Table SEGMENTS = new Table("embeddings.token_type_embeddings.weight");

    private MiniLm() {}

    /** Adds a word piece's vector to the {@link #WIDTH} values from an index on. */
    public static void addPiece(int piece, float[] to, int at) {
        WORDS.addRow(piece, to, at);
    }

    /** Adds all that the first layer is told of a piece: which it is, its position, and its segment (0 or 1). */
    static void addInput(int piece, int position, int segment, float[] to, int at) {
        WORDS.addRow(piece, to, at);
        PLACES.addRow(position, to, at);
        SEGMENTS.addRow(segment, to, at);
    }

    /** A bias or a scale, by its name in the file. */
    static float[] vector(String name) {
        return tensor(name).values();
    }

    /** One of a layer's {@link #MATRICES}, with a row for each output. */
    static float[] matrix(int layer, String which) {
        String name = TENSORS.keySet().stream()
                .filter(key -> key.startsWith("onnx::MatMul") && key.endsWith("_quantized"))
                .toList()
                .get(layer * MATRICES.size() + MATRICES.indexOf(which))
                .replace("_quantized", "");
        ByteString levels = tensor(name + "_quantized").raw();
        float[] scales = tensor(name + "_scale").values();
        float[] zeros = tensor(name + "_zero_point").values();
        int inputs = levels.size() / scales.length;
        float[] matrix = new float[levels.size()];
        for (int input = 0; input < inputs; input++) {
            for (int output = 0; output < scales.length; output++) {
                matrix[output * inputs + input] =
                        (levels.byteAt(input * scales.length + output) - zeros[output]) * scales[output];
            }
        }
        return matrix;
    }

    private static OnnxTensor tensor(String name) {
        return Objects.requireNonNull(TENSORS.get(name), name);
    }

    /** Unsigned 8-bit rows with one scale. */
    private static final class Table {
        private final ByteString levels;
        private final float scale;
        private final float zero;

        Table(String name) {
            this.levels = tensor(name + "_quantized").raw();
            this.scale = tensor(name + "_scale").values()[0];
            this.zero = tensor(name + "_zero_point").values()[0];
        }

        void addRow(int row, float[] to, int at) {
            for (int i = 0; i < WIDTH; i++) {
                to[at + i] += (Byte.toUnsignedInt(levels.byteAt(row * WIDTH + i)) - zero) * scale;
            }
        }
    }
}

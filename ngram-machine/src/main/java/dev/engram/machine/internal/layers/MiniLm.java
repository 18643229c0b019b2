package dev.engram.machine.internal.layers;

import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import com.google.protobuf.ByteString;
import dev.engram.machine.internal.networks.Lazy;
import dev.engram.machine.internal.networks.NetworkFolder;
import dev.engram.machine.internal.networks.PinnedFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The pretrained all-MiniLM-L6-v2, read once from its ONNX file. That file holds 8-bit weights,
 * and gives its matrices no names: they stand in the order of {@link #MATRICES}, layer by layer.
 */
public final class MiniLm {
    public static final int WIDTH = 384;
    static final int LAYERS = 6;
    static final int HEADS = 12;
    public static final int INNER = 1536;

    /** The affine maps of one layer. */
    static final List<String> MATRICES = List.of(
            "attention.self.query",
            "attention.self.key",
            "attention.self.value",
            "attention.output.dense",
            "intermediate.dense",
            "output.dense");

    private static final Lazy<Map<String, TensorProto>> TENSORS = new Lazy<>(MiniLm::read);
    private static final Lazy<Table> WORDS = new Lazy<>(() -> new Table("embeddings.word_embeddings.weight"));
    private static final Lazy<Table> PLACES = new Lazy<>(() -> new Table("embeddings.position_embeddings.weight"));
    private static final Lazy<Table> SEGMENTS = new Lazy<>(() -> new Table("embeddings.token_type_embeddings.weight"));

    private MiniLm() {}

    /** Adds a word piece's vector to the {@link #WIDTH} values from an index on. */
    static void addPiece(int piece, float[] to, int at) {
        WORDS.get().addRow(piece, to, at);
    }

    /** Adds all that the first layer is told of a piece: which it is, its position, and its segment (0 or 1). */
    static void addInput(int piece, int position, int segment, float[] to, int at) {
        WORDS.get().addRow(piece, to, at);
        PLACES.get().addRow(position, to, at);
        SEGMENTS.get().addRow(segment, to, at);
    }

    /** A bias, a scale or a zero point, by its name in the file. */
    static float[] vector(String name) {
        TensorProto tensor = tensor(name);
        ByteBuffer raw = tensor.getRawData().asReadOnlyByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
        float[] values = new float
                [(int) tensor.getDimsList().stream().mapToLong(Long::longValue).reduce(1, Math::multiplyExact)];
        for (int i = 0; i < values.length; i++) {
            if (tensor.getDataType() == TensorProto.DataType.FLOAT_VALUE) {
                values[i] = tensor.hasRawData() ? raw.getFloat() : tensor.getFloatData(i);
            } else if (tensor.hasRawData()) {
                values[i] = tensor.getDataType() == TensorProto.DataType.UINT8_VALUE
                        ? Byte.toUnsignedInt(raw.get())
                        : raw.get();
            } else {
                values[i] = (float) tensor.getInt32Data(i);
            }
        }
        return values;
    }

    /** One of a layer's {@link #MATRICES}, with a row for each output. */
    static float[] matrix(int layer, String which) {
        String name = TENSORS.get().keySet().stream()
                .filter(key -> key.startsWith("onnx::MatMul") && key.endsWith("_quantized"))
                .toList()
                .get(layer * MATRICES.size() + MATRICES.indexOf(which))
                .replace("_quantized", "");
        ByteString levels = tensor(name + "_quantized").getRawData();
        float[] scales = vector(name + "_scale");
        float[] zeros = vector(name + "_zero_point");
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

    private static TensorProto tensor(String name) {
        return Objects.requireNonNull(TENSORS.get().get(name), name);
    }

    /** The file's constants by name, in its order. */
    private static Map<String, TensorProto> read() {
        try (InputStream input = Files.newInputStream(NetworkFolder.current().require(PinnedFile.MINI_LM))) {
            Map<String, TensorProto> tensors = new LinkedHashMap<>();
            ModelProto.parseFrom(input)
                    .getGraph()
                    .getInitializerList()
                    .forEach(tensor -> tensors.put(tensor.getName(), tensor));
            return tensors;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Unsigned 8-bit rows with one scale. */
    private static final class Table {
        private final ByteString levels;
        private final float scale;
        private final float zero;

        Table(String name) {
            this.levels = tensor(name + "_quantized").getRawData();
            this.scale = vector(name + "_scale")[0];
            this.zero = vector(name + "_zero_point")[0];
        }

        void addRow(int row, float[] to, int at) {
            for (int i = 0; i < WIDTH; i++) {
                to[at + i] += (Byte.toUnsignedInt(levels.byteAt(row * WIDTH + i)) - zero) * scale;
            }
        }
    }
}

package dev.engram.machine.internal.networks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import ai.onnxruntime.platform.Fp16Conversions;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.engram.index.EngramException;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;

/** The tensors of a safetensors file, of 32 or 16 bits. Safe for many threads. */
public final class Safetensors extends Parameters {
    private interface Bytes {
        ByteBuffer read(long start, int length) throws IOException;
    }

    private final Bytes file;
    private final JsonNode header;
    private final long data;

    public Safetensors(byte[] file) throws IOException {
        this((start, length) -> ByteBuffer.wrap(file, (int) start, length));
    }

    private Safetensors(Bytes file) throws IOException {
        int length =
                (int) file.read(0, Long.BYTES).order(ByteOrder.LITTLE_ENDIAN).getLong();
        this.file = file;
        this.header = new ObjectMapper()
                .readTree(UTF_8.decode(file.read(Long.BYTES, length)).toString());
        this.data = Long.BYTES + (long) length;
    }

    /** From a resource beside a class. */
    public static Safetensors of(Class<?> owner, String resource) {
        try (InputStream input = requireNonNull(owner.getResourceAsStream(resource))) {
            return new Safetensors(input.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** It is read as it is needed, and stays open. Mapped, all that was read would stay resident; and an interrupt would close a channel. */
    static Safetensors of(PinnedFile pinned) {
        try {
            RandomAccessFile file =
                    new RandomAccessFile(NetworkFolder.current().require(pinned).toFile(), "r");
            return new Safetensors((start, length) -> {
                byte[] bytes = new byte[length];
                synchronized (file) {
                    file.seek(start);
                    file.readFully(bytes);
                }
                return ByteBuffer.wrap(bytes);
            });
        } catch (IOException e) {
            throw new EngramException("Cannot read the network " + pinned.name() + ": " + e.getMessage(), e);
        }
    }

    boolean has(String name) {
        return header.has(name);
    }

    /** The length of its last axis. */
    public int width(String name) {
        JsonNode shape = header.required(name).path("shape");
        return shape.path(shape.size() - 1).asInt();
    }

    @Override
    public float[] values(String name) {
        FloatBuffer values = FloatBuffer.allocate(header.required(name)
                .path("shape")
                .valueStream()
                .mapToInt(JsonNode::asInt)
                .reduce(1, Math::multiplyExact));
        return values.put(read(name, 0, values.capacity())).array();
    }

    /** Some rows of a matrix, one after another. */
    public float[] rows(String name, long... numbers) {
        int width = width(name);
        FloatBuffer rows = FloatBuffer.allocate(numbers.length * width);
        for (long number : numbers) {
            rows.put(read(name, number * width, width));
        }
        return rows.array();
    }

    private FloatBuffer read(String name, long first, int count) {
        JsonNode tensor = header.required(name);
        int size = tensor.path("dtype").asText().equals("F16") ? Short.BYTES : Float.BYTES;
        try {
            ByteBuffer bytes = file.read(
                            data + tensor.path("data_offsets").path(0).asLong() + first * size, count * size)
                    .order(ByteOrder.LITTLE_ENDIAN);
            return size == Float.BYTES
                    ? bytes.asFloatBuffer()
                    : Fp16Conversions.convertFp16BufferToFloatBuffer(bytes.asShortBuffer());
        } catch (IOException e) {
            throw new EngramException("Cannot read a network's weights: " + e.getMessage(), e);
        }
    }
}

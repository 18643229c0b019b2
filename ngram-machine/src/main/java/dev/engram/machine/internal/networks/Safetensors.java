package dev.engram.machine.internal.networks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.engram.index.EngramException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.channels.FileChannel;

/** The 32-bit tensors of a safetensors file. Safe for many threads. */
public final class Safetensors {
    private final JsonNode header;
    private final ByteBuffer data;

    public Safetensors(ByteBuffer file) throws IOException {
        byte[] json = new byte[(int) file.order(ByteOrder.LITTLE_ENDIAN).getLong(0)];
        file.get(Long.BYTES, json);
        this.header = new ObjectMapper().readTree(json);
        this.data = file.slice(Long.BYTES + json.length, file.limit() - Long.BYTES - json.length);
    }

    /** It is mapped, so only the parts that are read take memory. */
    static Safetensors of(PinnedFile file) {
        try (FileChannel channel = FileChannel.open(NetworkFolder.current().require(file))) {
            return new Safetensors(channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size()));
        } catch (IOException e) {
            throw new EngramException("Cannot read the network " + file.name() + ": " + e.getMessage(), e);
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

    public float[] values(String name) {
        FloatBuffer tensor = tensor(name);
        float[] values = new float[tensor.limit()];
        tensor.get(values);
        return values;
    }

    /** Some rows of a matrix, one after another. */
    public float[] rows(String name, long... numbers) {
        FloatBuffer tensor = tensor(name);
        int width = width(name);
        float[] rows = new float[numbers.length * width];
        for (int i = 0; i < numbers.length; i++) {
            tensor.get((int) numbers[i] * width, rows, i * width, width);
        }
        return rows;
    }

    private FloatBuffer tensor(String name) {
        JsonNode offsets = header.required(name).path("data_offsets");
        int start = offsets.path(0).asInt();
        return data.slice(start, offsets.path(1).asInt() - start)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asFloatBuffer();
    }
}

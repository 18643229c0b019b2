package dev.engram.machine.internal.networks;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import java.nio.FloatBuffer;
import java.nio.LongBuffer;
import java.util.List;
import java.util.stream.LongStream;

/** One text's input to a network. Its first axis is that along which texts are stacked. */
public final class Tensor {
    private final float[] floats;
    private final long[] integers;
    private final long[] shape;

    private Tensor(float[] floats, long[] integers, long[] shape) {
        this.floats = floats;
        this.integers = integers;
        this.shape = shape;
    }

    public static Tensor of(float[] values, long... shape) {
        return new Tensor(values, new long[0], shape);
    }

    public static Tensor of(long[] values, long... shape) {
        return new Tensor(new float[0], values, shape);
    }

    /** [1, pieces, width] */
    public static Tensor rows(float[] values, int width) {
        return of(values, 1, values.length / width, width);
    }

    /** The length of its first axis. */
    long height() {
        return shape[0];
    }

    /** Those that have the same can be stacked. */
    List<Long> otherAxes() {
        return LongStream.of(shape).skip(1).boxed().toList();
    }

    /** The caller closes it. */
    static OnnxTensor stack(List<Tensor> all) throws OrtException {
        long[] shape = all.get(0).shape.clone();
        shape[0] = all.stream().mapToLong(Tensor::height).sum();
        int size = Math.toIntExact(LongStream.of(shape).reduce(1, Math::multiplyExact));
        if (all.get(0).integers.length > 0) {
            LongBuffer values = LongBuffer.allocate(size);
            all.forEach(one -> values.put(one.integers));
            return OnnxTensor.createTensor(OrtEnvironment.getEnvironment(), values.flip(), shape);
        }
        FloatBuffer values = FloatBuffer.allocate(size);
        all.forEach(one -> values.put(one.floats));
        return OnnxTensor.createTensor(OrtEnvironment.getEnvironment(), values.flip(), shape);
    }
}

package dev.engram.machine.internal.layers;

import ai.djl.Device;
import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.types.Shape;
import ai.djl.ndarray.types.SparseFormat;
import ai.djl.nn.core.Embedding;
import ai.djl.nn.core.Linear;
import ai.djl.nn.norm.LayerNorm;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** One computation over some weights, on one thread. Closing it frees every array that it made. */
public final class Pass implements AutoCloseable {
    private final Weights weights;
    private final NDManager manager;

    Pass(Weights weights, NDManager manager) {
        this.weights = weights;
        this.manager = manager;
    }

    public NDArray floats(float[] values, long... shape) {
        return manager.create(values, new Shape(shape));
    }

    /**
     * A factor or a divisor. Never pass a plain number to {@link NDArray#mul} or {@link NDArray#div} where a gradient is
     * wanted: DJL frees its memory at once, and the backward pass then reads whatever has taken its place.
     */
    public NDArray number(double value) {
        return manager.create((float) value);
    }

    /** [rows, width] */
    public NDArray matrix(List<float[]> rows, int width) {
        float[] values = new float[rows.size() * width];
        for (int i = 0; i < rows.size(); i++) {
            if (rows.get(i).length != width) {
                throw new IllegalArgumentException("a row has " + rows.get(i).length + " values, and not " + width);
            }
            System.arraycopy(rows.get(i), 0, values, i * width, width);
        }
        return floats(values, rows.size(), width);
    }

    public NDArray doubles(double[] values, long... shape) {
        return manager.create(values, new Shape(shape));
    }

    /** The same values as doubles. {@link NDArray#toType} would silently cut the gradient. */
    public NDArray widen(NDArray floats) {
        return floats.mul(doubles(new double[] {1}, 1));
    }

    public NDArray indices(long[] values, long... shape) {
        return manager.create(values, new Shape(shape));
    }

    /** A learned affine map of the last axis. */
    public NDArray linear(String name, NDArray input, int outputs) {
        return linear(name, input, outputs, 1);
    }

    /**
     * The same, with its first weights scaled.
     *
     * @param gain below 1 makes the first outputs nearly equal
     */
    public NDArray linear(String name, NDArray input, int outputs, double gain) {
        long inputs = input.getShape().tail();
        NDArray weight = weights.get(name + ".weight", gain / Math.sqrt((double) inputs), outputs, inputs);
        NDArray bias = weights.get(name + ".bias", 0, outputs);
        return Linear.linear(input, weight, bias).singletonOrThrow();
    }

    /** Scales the last axis to a mean of 0 and a variance of 1. */
    public NDArray normalize(NDArray input) {
        Shape width = new Shape(input.getShape().tail());
        return LayerNorm.layerNorm(input, width, manager.ones(width), manager.zeros(width), 1e-5f)
                .singletonOrThrow();
    }

    /** The same, and then a scale and a shift that the weights already hold. */
    public NDArray normalize(String name, NDArray input) {
        long width = input.getShape().tail();
        NDArray scale = weights.get(name + ".weight", 0, width);
        return LayerNorm.layerNorm(input, new Shape(width), scale, weights.get(name + ".bias", 0, width), 1e-12f)
                .singletonOrThrow();
    }

    /** This computation, going on with other weights. Only this pass is closed. */
    public Pass over(Weights others) {
        return new Pass(others, manager);
    }

    public Device device() {
        return manager.getDevice();
    }

    /** A weight of any shape, whose first values have a standard deviation. */
    public NDArray weight(String name, double spread, long... shape) {
        return weights.get(name, spread, shape);
    }

    /** [indices, width]: the rows of a matrix that some indices name. */
    public NDArray rows(NDArray matrix, LongStream indices) {
        long[] all = indices.toArray();
        return rows(matrix, indices(all, all.length));
    }

    /** [ids, width]: a learned vector for each word of a vocabulary. */
    public NDArray embed(String name, Vocabulary vocabulary, IntStream ids, int width) {
        return rows(weights.get(name, 0.3, vocabulary.size(), width), ids.asLongStream());
    }

    /** A learned vector for each index, on a new last axis. */
    public NDArray embed(String name, NDArray indices, int rows, int width, double spread) {
        return rows(weights.get(name, spread, rows, width), indices);
    }

    /** The rows of a matrix that the indices name, on a new last axis. */
    public NDArray rows(NDArray matrix, NDArray indices) {
        return Embedding.embedding(indices, matrix, SparseFormat.DENSE).singletonOrThrow();
    }

    @Override
    public void close() {
        manager.close();
    }
}

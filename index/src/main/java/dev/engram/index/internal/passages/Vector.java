package dev.engram.index.internal.passages;

import dev.engram.index.InvalidInputException;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.util.VectorUtil;
import org.jspecify.annotations.Nullable;

/** What a text means, as a unit vector in 8 bits a dimension. Comparing two is exact, and so the same on any machine. */
public final class Vector {
    public static final int WIDTH = 384;

    /** A unit vector's components seldom pass a quarter. */
    private static final int SCALE = 400;

    private final byte[] levels;

    private Vector(byte[] levels) {
        this.levels = levels;
    }

    /** The vector that points the same way. */
    public static Vector toward(float[] direction) {
        double length = Math.sqrt(VectorUtil.dotProduct(direction, direction));
        byte[] levels = new byte[WIDTH];
        for (int i = 0; i < WIDTH; i++) {
            levels[i] = (byte) Math.max(-127, Math.min(127, Math.round(SCALE * direction[i] / length)));
        }
        return new Vector(levels);
    }

    /** The direction of some together. There must be one. */
    public static Vector amid(List<Vector> vectors) {
        float[] sum = new float[WIDTH];
        for (Vector vector : vectors) {
            for (int i = 0; i < WIDTH; i++) {
                sum[i] += vector.levels[i];
            }
        }
        return toward(sum);
    }

    /** Takes over what {@link #bytes} gave. */
    public static Vector of(byte[] bytes) {
        if (bytes.length != WIDTH) {
            throw new InvalidInputException("A vector has " + WIDTH + " bytes, and this one has " + bytes.length);
        }
        return new Vector(bytes);
    }

    public byte[] bytes() {
        return levels.clone();
    }

    /** A bit for each dimension. The fewer of them differ, the nearer two vectors tend to be. */
    public byte[] signs() {
        byte[] signs = new byte[WIDTH / Byte.SIZE];
        for (int i = 0; i < WIDTH; i++) {
            signs[i / Byte.SIZE] |= (byte) (levels[i] > 0 ? 1 << (i % Byte.SIZE) : 0);
        }
        return signs;
    }

    public double cosine(Vector other) {
        return VectorUtil.dotProduct(levels, other.levels) / (double) (SCALE * SCALE);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Vector vector && Arrays.equals(levels, vector.levels);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(levels);
    }
}

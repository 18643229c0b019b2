package dev.engram.machine.internal.networks;

import java.util.List;

/** A matrix in 8 bits, [inputs, outputs], with a scale for each output. */
@SuppressWarnings("ArrayRecordComponent")
record Matrix(byte[] levels, float[] scales) {
    /** Processors without VNNI add two products in 16 bits, which larger weights would overflow. */
    private static final float LEVELS = 63;

    /** Of values that have a row for each output. */
    static Matrix round(float[] values, int outputs) {
        int inputs = values.length / outputs;
        Matrix matrix = new Matrix(new byte[values.length], new float[outputs]);
        for (int row = 0; row < outputs; row++) {
            float largest = Float.MIN_NORMAL;
            for (int i = 0; i < inputs; i++) {
                largest = Math.max(largest, Math.abs(values[row * inputs + i]));
            }
            float scale = largest / LEVELS;
            matrix.scales[row] = scale;
            for (int i = 0; i < inputs; i++) {
                matrix.levels[i * outputs + row] = (byte) Math.round(values[row * inputs + i] / scale);
            }
        }
        return matrix;
    }

    /** One that has the outputs of some, which have the same inputs. */
    static Matrix sideBySide(List<Matrix> parts) {
        int inputs = parts.get(0).inputs();
        int outputs = parts.stream().mapToInt(Matrix::outputs).sum();
        Matrix joined = new Matrix(new byte[inputs * outputs], new float[outputs]);
        int first = 0;
        for (Matrix part : parts) {
            System.arraycopy(part.scales, 0, joined.scales, first, part.outputs());
            for (int i = 0; i < inputs; i++) {
                System.arraycopy(part.levels, i * part.outputs(), joined.levels, i * outputs + first, part.outputs());
            }
            first += part.outputs();
        }
        return joined;
    }

    int inputs() {
        return levels.length / scales.length;
    }

    int outputs() {
        return scales.length;
    }

    /** With a row for each output. */
    float[] values() {
        int inputs = inputs();
        float[] values = new float[levels.length];
        for (int i = 0; i < levels.length; i++) {
            values[i % outputs() * inputs + i / outputs()] = levels[i] * scales[i % outputs()];
        }
        return values;
    }
}

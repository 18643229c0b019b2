package dev.engram.machine.internal.layers;

import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Reads matrices that have been copied out of the engine, row by row. */
public final class Rows {
    private Rows() {}

    /** A column, drawn by a row's probabilities. */
    public static int draw(float[] matrix, int row, int columns, Random random) {
        double left = random.nextDouble();
        for (int column = 0; column < columns; column++) {
            left -= matrix[row * columns + column];
            if (left < 0) {
                return column;
            }
        }
        return argMax(matrix, row, columns);
    }

    /** The column of a row's greatest value; the first, if several are equal. */
    public static int argMax(float[] matrix, int row, int columns) {
        int best = 0;
        for (int column = 1; column < columns; column++) {
            if (matrix[row * columns + column] > matrix[row * columns + best]) {
                best = column;
            }
        }
        return best;
    }

    /** The choice whose logit is greatest, where the logits of all start at an index. */
    public static <T> T likeliest(List<T> choices, float[] logits, int from) {
        return choices.get(argMax(Arrays.copyOfRange(logits, from, from + choices.size()), 0, choices.size()));
    }
}

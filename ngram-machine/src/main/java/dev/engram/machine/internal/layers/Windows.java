package dev.engram.machine.internal.layers;

import ai.djl.ndarray.NDArray;
import ai.djl.nn.Activation;

/** Residual convolutions over texts whose rows stand one after another. No window reaches into another text. */
public final class Windows {
    private Windows() {}

    /**
     * [rows, width], as the input is.
     *
     * @param starts each text's first row, and then the number of rows
     * @param dilations for each layer, how far its window reaches on each side
     */
    public static NDArray read(Pass pass, String name, NDArray input, int[] starts, int... dilations) {
        int rows = starts[starts.length - 1];
        int width = (int) input.getShape().tail();
        NDArray edge = pass.floats(new float[width], 1, width);
        NDArray states = input;
        for (int layer = 0; layer < dilations.length; layer++) {
            NDArray neighbours = pass.indices(neighbours(starts, dilations[layer]), 3L * rows);
            NDArray windows = pass.rows(states.concat(edge), neighbours).reshape(rows, 3L * width);
            states = states.add(Activation.relu(pass.linear(name + ".window" + layer, windows, width, 0.5)));
        }
        return pass.normalize(states);
    }

    /** For each row, those to its left, at it and to its right. The row after the last stands for an edge. */
    private static long[] neighbours(int[] starts, int dilation) {
        int rows = starts[starts.length - 1];
        long[] neighbours = new long[3 * rows];
        for (int text = 0; text + 1 < starts.length; text++) {
            for (int row = starts[text]; row < starts[text + 1]; row++) {
                neighbours[3 * row] = row - dilation >= starts[text] ? row - dilation : rows;
                neighbours[3 * row + 1] = row;
                neighbours[3 * row + 2] = row + dilation < starts[text + 1] ? row + dilation : rows;
            }
        }
        return neighbours;
    }
}

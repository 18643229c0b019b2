package dev.engram.machine.internal.layers;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import java.util.Arrays;

/** A long short-term memory, as the engine runs it. */
public final class Lstm {
    private Lstm() {}

    /** [texts, longest, width] from [texts, longest, inputs]. A state depends only on what stands before it. */
    public static NDArray read(Pass pass, String name, NDArray input, int width) {
        long inputs = input.getShape().tail();
        NDArray zeros = pass.floats(new float[(int) input.size(0) * width], 1, input.size(0), width);
        NDList parameters = new NDList(
                pass.weight(name + ".input", 1 / Math.sqrt((double) inputs), 4L * width, inputs),
                pass.weight(name + ".state", 1 / Math.sqrt(width), 4L * width, width),
                pass.weight(name + ".bias", 0, 4L * width),
                pass.floats(forgetLittle(width), 4L * width));
        // The engine keeps what the backward pass needs only in its training mode, which changes nothing else here.
        return input.getNDArrayInternal()
                .lstm(input, new NDList(zeros, zeros), parameters, true, 1, 0, true, false, true)
                .get(0);
    }

    /** [rows, 2 × width] from [rows, inputs], for texts whose rows follow one another: each is read from both ends. */
    public static NDArray readBothWays(Pass pass, String name, NDArray rows, Lengths lengths, int width) {
        return readOneWay(pass, name + ".forward", rows, lengths, width, false)
                .concat(readOneWay(pass, name + ".backward", rows, lengths, width, true), 1);
    }

    private static NDArray readOneWay(Pass pass, String name, NDArray rows, Lengths lengths, int width, boolean back) {
        long[] padded = new long[lengths.texts() * lengths.longest()];
        long[] unpadded = new long[(int) rows.size(0)];
        for (int text = 0; text < lengths.texts(); text++) {
            for (int i = 0; i < lengths.length(text); i++) {
                int row = back ? lengths.starts()[text + 1] - 1 - i : lengths.starts()[text] + i;
                padded[text * lengths.longest() + i] = row;
                unpadded[row] = (long) text * lengths.longest() + i;
            }
        }
        NDArray states =
                read(pass, name, pass.rows(rows, pass.indices(padded, lengths.texts(), lengths.longest())), width);
        return pass.rows(states.reshape(-1, width), pass.indices(unpadded, unpadded.length));
    }

    /** The second of the four gates is the one that forgets. */
    private static float[] forgetLittle(int width) {
        float[] bias = new float[4 * width];
        Arrays.fill(bias, width, 2 * width, 1);
        return bias;
    }
}

package dev.engram.machine.internal.layers;

import ai.djl.ndarray.NDArray;
import java.util.Arrays;
import java.util.List;

/** Where each of some texts stands, when their rows follow one another with no padding. No text is empty. */
public final class Lengths {
    private final int[] starts;
    private final int longest;

    public Lengths(List<? extends List<?>> texts) {
        this.starts = new int[texts.size() + 1];
        for (int i = 0; i < texts.size(); i++) {
            starts[i + 1] = starts[i] + texts.get(i).size();
        }
        this.longest = texts.stream().mapToInt(List::size).max().orElse(0);
    }

    /** Each text's first row, and then the number of rows. */
    public int[] starts() {
        return starts;
    }

    public int texts() {
        return starts.length - 1;
    }

    public int length(int text) {
        return starts[text + 1] - starts[text];
    }

    public int longest() {
        return longest;
    }

    /** [texts, longest, width] from [rows, width]. The padding repeats a text's last row. */
    public NDArray padded(Pass pass, NDArray rows) {
        long[] indices = new long[texts() * longest];
        for (int i = 0; i < indices.length; i++) {
            indices[i] = starts[i / longest] + (long) Math.min(i % longest, length(i / longest) - 1);
        }
        return pass.rows(rows, pass.indices(indices, texts(), longest));
    }

    /** For one text, 0 at its words and {@link TextStates#NEVER} at its padding. */
    public float[] mask(int text) {
        float[] mask = new float[longest];
        Arrays.fill(mask, length(text), longest, TextStates.NEVER);
        return mask;
    }
}

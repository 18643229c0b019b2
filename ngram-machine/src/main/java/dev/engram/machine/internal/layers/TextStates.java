package dev.engram.machine.internal.layers;

import ai.djl.ndarray.NDArray;
import ai.djl.nn.Activation;
import java.util.Arrays;
import java.util.List;

/**
 * Texts as read by residual convolutions. A text has a <em>slot</em> for each word, counted from 1; slot 0 stands for
 * the text's edge. No window or maximum reaches into padding, so a text's states do not depend on its batch.
 *
 * @param slots [texts, slots, WIDTH]
 * @param summary [texts, WIDTH]
 * @param padding [texts, slots]: 0 for a real slot, and {@link #NEVER} for padding
 */
public record TextStates(NDArray slots, NDArray summary, NDArray padding) {
    static final int WIDTH = 48;

    /** A logit whose probability is zero. */
    public static final float NEVER = -1e4f;

    private static final int[] DILATIONS = {1, 2, 4};

    /**
     * Reads texts, given as the vocabulary's ids.
     *
     * @param name the prefix of the weights' names
     */
    public static TextStates read(Pass pass, String name, Vocabulary vocabulary, List<int[]> texts) {
        int count = texts.size();
        int slots = 1 + texts.stream().mapToInt(text -> text.length).max().orElse(0);
        long[] ids = new long[count * slots];
        float[] padding = new float[count * slots];
        for (int text = 0; text < count; text++) {
            int[] words = texts.get(text);
            for (int word = 0; word < words.length; word++) {
                ids[text * slots + 1 + word] = words[word];
            }
            Arrays.fill(padding, text * slots + 1 + words.length, (text + 1) * slots, NEVER);
        }
        NDArray states = pass.embed(name + ".words", pass.indices(ids, ids.length), vocabulary.size(), WIDTH, 0.5);
        for (int dilation : DILATIONS) {
            NDArray windows = pass.rows(states, pass.indices(windows(texts, slots, dilation), 3L * ids.length))
                    .reshape(ids.length, 3L * WIDTH);
            states = states.add(Activation.relu(pass.linear(name + ".window" + dilation, windows, WIDTH, 0.7)));
        }
        states = pass.normalize(states).reshape(count, slots, WIDTH);
        NDArray mask = pass.floats(padding, count, slots);
        NDArray strongest = states.add(mask.expandDims(2)).max(new int[] {1});
        NDArray summary =
                pass.linear(name + ".summary", pass.normalize(strongest), WIDTH).tanh();
        NDArray informed =
                states.add(pass.linear(name + ".context", summary, WIDTH, 0.3).expandDims(1));
        return new TextStates(informed.tanh(), summary, mask);
    }

    public int slotCount() {
        return (int) padding.getShape().get(1);
    }

    /** For each slot, the rows to its left, at it, and to its right. Past either end that is the text's slot 0. */
    private static long[] windows(List<int[]> texts, int slots, int dilation) {
        long[] rows = new long[texts.size() * slots * 3];
        int at = 0;
        for (int text = 0; text < texts.size(); text++) {
            int length = texts.get(text).length;
            for (int slot = 0; slot < slots; slot++) {
                for (int neighbour = slot - dilation; neighbour <= slot + dilation; neighbour += dilation) {
                    rows[at++] = (long) text * slots + (neighbour > 0 && neighbour <= length ? neighbour : 0);
                }
            }
        }
        return rows;
    }
}

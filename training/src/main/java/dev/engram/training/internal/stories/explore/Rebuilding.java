package dev.engram.training.internal.stories.explore;

import dev.engram.machine.internal.layers.Vocabulary;

/**
 * The auto-encoding objective for one text: the pointer distributions that maximise the decoder's reward plus an entropy
 * bonus. They are the softmax of that reward, so the encoder can be taught them directly. Slots count from 1.
 */
final class Rebuilding {
    /** The inverse of the entropy bonus's weight. */
    private static final double SHARPNESS = 4;

    /** The share that is left for tuples that take a symbol from the sentence before, which rebuilds nothing. */
    private static final double CONTEXT_SHARE = 0.25;

    /** [slots][slots], for an earlier and a later slot. Row 0 is for tuples with only the later unit. */
    private final double[][] weights;

    private Rebuilding(double[][] weights) {
        this.weights = weights;
    }

    /**
     * @param generated [texts, length, length]: the decoder's probability, at each place, of each of the text's units
     * @param copy [texts, length]: the factor by which a held unit's probability is raised
     */
    static Rebuilding of(int[] ids, float[] generated, float[] copy, int text, int length) {
        double[][] weights = new double[ids.length + 1][ids.length + 1];
        for (int later = 0; later < ids.length; later++) {
            for (int earlier = -1; earlier < later; earlier++) {
                double rebuilt = 0;
                for (int place = 0; place < ids.length; place++) {
                    int row = (text * length + place) * length;
                    double boost = copy[text * length + place];
                    double held = generated[row + later] + (earlier < 0 ? 0 : generated[row + earlier]);
                    double own = generated[row + place];
                    if (place == earlier || place == later) {
                        rebuilt += ids[place] == Vocabulary.UNKNOWN ? 1 : own * boost / (1 + (boost - 1) * held);
                    } else if (ids[place] != Vocabulary.UNKNOWN) {
                        rebuilt += own / (1 + (boost - 1) * held);
                    }
                }
                weights[earlier + 1][later + 1] = Math.exp(SHARPNESS * rebuilt);
            }
        }
        return new Rebuilding(weights);
    }

    /** Writes a distribution over one unit into {@code slots} places of {@code into}. */
    void singles(float[] into, int offset) {
        double total = total(0, 1);
        for (int slot = 1; slot < weights.length; slot++) {
            into[offset + slot] = (float) (weights[0][slot] / total);
        }
    }

    /** Writes a distribution over pairs into {@code slots × slots} places of {@code into}. */
    void pairs(float[] into, int offset, int slots, boolean context) {
        double contextShare = context ? CONTEXT_SHARE : 0;
        double fromContext = contextShare / total(0, 1);
        double fromOwn = (1 - contextShare) / total(1, weights.length);
        for (int earlier = 0; earlier < weights.length; earlier++) {
            for (int later = earlier + 1; later < weights.length; later++) {
                into[offset + earlier * slots + later] =
                        (float) (weights[earlier][later] * (earlier == 0 ? fromContext : fromOwn));
            }
        }
    }

    private double total(int fromRow, int toRow) {
        double total = 0;
        for (int row = fromRow; row < toRow; row++) {
            for (double weight : weights[row]) {
                total += weight;
            }
        }
        return total;
    }
}

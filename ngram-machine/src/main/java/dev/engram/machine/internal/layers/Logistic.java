package dev.engram.machine.internal.layers;

/** Between probabilities and their log odds. */
public final class Logistic {
    /** Nothing is taken to be surer than this many to one. */
    private static final double SUREST = 200;

    private Logistic() {}

    public static double of(double logit) {
        return 1 / (1 + Math.exp(-logit));
    }

    public static double odds(double probability) {
        return Math.log((probability + 1 / SUREST) / (1 - probability + 1 / SUREST));
    }

    public static double[] softmax(double[] logits) {
        double greatest = Double.NEGATIVE_INFINITY;
        for (double logit : logits) {
            greatest = Math.max(greatest, logit);
        }
        double[] chances = new double[logits.length];
        double sum = 0;
        for (int i = 0; i < logits.length; i++) {
            chances[i] = Math.exp(logits[i] - greatest);
            sum += chances[i];
        }
        for (int i = 0; i < logits.length; i++) {
            chances[i] /= sum;
        }
        return chances;
    }
}

package dev.engram.machine.internal.nn;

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
}

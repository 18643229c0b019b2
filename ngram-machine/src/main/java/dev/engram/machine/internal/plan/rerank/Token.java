package dev.engram.machine.internal.plan.rerank;

/** A token of a program, and what its programmer thought as it wrote it. */
public final class Token {
    final String kind;
    final String text;
    final double probability;
    final float[] attention;
    final int reach;

    /**
     * One token of a program.
     *
     * @param kind one of a few, such as a function's name
     * @param attention each of the question's words' share of it
     * @param reach how many values the program has after the token's step
     */
    public Token(String kind, String text, double probability, float[] attention, int reach) {
        this.kind = kind;
        this.text = text;
        this.probability = Math.max(1e-9, Math.min(1, probability));
        this.attention = attention;
        this.reach = reach;
    }

    /** The same for tokens that are written alike. */
    String identity() {
        return kind + " " + text;
    }
}

package dev.engram.machine.internal.read;

/** What the verifier made of a text and a statement: the probability of each way in which the one can bear on the other. */
record Verdict(double affirms, double denies, double replaces, double adds) {
    static final Verdict SILENT = new Verdict(0, 0, 0, 0);

    /** That the statement is not so, or no longer is. */
    double opposes() {
        return denies + replaces;
    }

    /** With the odds that it denies or replaces multiplied by a factor. */
    Verdict withOddsAgainst(double factor) {
        double all = 1 - (1 - factor) * opposes();
        return new Verdict(affirms / all, factor * denies / all, factor * replaces / all, adds / all);
    }
}

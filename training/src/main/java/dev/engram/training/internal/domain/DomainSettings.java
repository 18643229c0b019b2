package dev.engram.training.internal.domain;

/**
 * How the encoder of a domain is taught.
 *
 * @param rate the first learning rate, which falls in a line to zero
 * @param wordDropout the chance that a plain word is hidden
 * @param nameDropout the chance that a capitalised word or a number is
 * @param unitDropout the chance that one value of a state is
 * @param sparsity the weight with which every fact is denied
 * @param topicWeight the weight of the topics that sentences leave behind
 * @param minConfidence a less probable fact is not stored
 */
record DomainSettings(
        int steps,
        int batch,
        double rate,
        double wordDropout,
        double nameDropout,
        double unitDropout,
        double sparsity,
        double topicWeight,
        double minConfidence) {
    private static final int FEW = 200;
    private static final int MANY = 4000;
    private static final int PASSES = 5;
    private static final int MIN_STEPS = 200;
    private static final int MAX_STEPS = 2000;

    /** Few lessons are soon learned by heart, so more is hidden from them. */
    static DomainSettings of(int lessons) {
        double plenty = Math.max(0, Math.min(1, Math.log((double) lessons / FEW) / Math.log((double) MANY / FEW)));
        int batch = (int) between(16, 24, plenty);
        return new DomainSettings(
                (int) Math.max(MIN_STEPS, Math.min(MAX_STEPS, (long) PASSES * lessons / batch)),
                batch,
                between(0.01, 0.007, plenty),
                between(0.3, 0.15, plenty),
                between(0.75, 0.55, plenty),
                between(0.35, 0.2, plenty),
                0.003,
                0.3,
                0.01);
    }

    private static double between(double forFew, double forMany, double plenty) {
        return forFew + plenty * (forMany - forFew);
    }
}

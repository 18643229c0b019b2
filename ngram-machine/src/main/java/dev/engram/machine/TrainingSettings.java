package dev.engram.machine;

/**
 * How to train. The same settings and examples give the same model, byte for byte, on the same kind of machine. Only
 * teaching from stories reads more than the seed: the other learners set their steps by the amount of data.
 *
 * @param seed decides all that is random, including which examples are held out
 * @param autoEncoding whether the decoder guides the encoder; off only to measure its worth
 * @param tweak whether relations and symbols are merged; likewise
 * @param restarts how often a stuck search starts over; with 0, a replay that falls short is not repeated either
 * @param explorationSteps the most gradient steps of one exploration
 * @param replaySteps the gradient steps of the encoder, and of the programmer
 */
public record TrainingSettings(
        long seed, boolean autoEncoding, boolean tweak, int restarts, int explorationSteps, int replaySteps) {
    /** What {@code engram train} uses, with the seed 1. */
    public static final TrainingSettings DEFAULT = new TrainingSettings(1, true, true, 2, 250, 1000);

    /** Refuses, with an {@link IllegalArgumentException}, negative restarts and step counts below 1. */
    public TrainingSettings {
        if (restarts < 0 || explorationSteps < 1 || replaySteps < 1) {
            throw new IllegalArgumentException("Restarts cannot be negative, and step counts must be positive.");
        }
    }

    /** A copy that holds out other examples and starts from other weights, which is worth trying if a run went badly. */
    public TrainingSettings withSeed(long seed) {
        return new TrainingSettings(seed, autoEncoding, tweak, restarts, explorationSteps, replaySteps);
    }

    /** A copy whose search starts over at most so often. Each restart takes longer than the one before. */
    public TrainingSettings withRestarts(int restarts) {
        return new TrainingSettings(seed, autoEncoding, tweak, restarts, explorationSteps, replaySteps);
    }
}

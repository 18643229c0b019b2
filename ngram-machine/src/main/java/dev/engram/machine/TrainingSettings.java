package dev.engram.machine;

/**
 * How to train. The same settings and examples give the same model, byte for byte, on the same kind of machine.
 * Teaching from documents takes only the seed: its other settings follow from the number of pairs.
 *
 * @param autoEncoding whether the decoder guides the encoder; off only to measure its worth
 * @param tweak whether relations and symbols are merged; likewise
 * @param restarts how often a stuck search starts over
 * @param explorationSteps the most gradient steps of one exploration
 * @param replaySteps the gradient steps of the encoder, and of the programmer
 */
public record TrainingSettings(
        long seed, boolean autoEncoding, boolean tweak, int restarts, int explorationSteps, int replaySteps) {
    public static final TrainingSettings DEFAULT = new TrainingSettings(1, true, true, 2, 250, 1000);

    public TrainingSettings {
        if (restarts < 0 || explorationSteps < 1 || replaySteps < 1) {
            throw new IllegalArgumentException("Restarts cannot be negative, and step counts must be positive.");
        }
    }

    public TrainingSettings withSeed(long seed) {
        return new TrainingSettings(seed, autoEncoding, tweak, restarts, explorationSteps, replaySteps);
    }

    public TrainingSettings withRestarts(int restarts) {
        return new TrainingSettings(seed, autoEncoding, tweak, restarts, explorationSteps, replaySteps);
    }
}

package dev.engram.training;

import dev.engram.machine.Model;
import org.jspecify.annotations.Nullable;

/**
 * A new model, which the caller closes, and its score.
 *
 * @param model ready for use; to keep it, write its {@link Model#bytes()} to a file
 * @param heldOut how many examples were kept out of training to score it
 * @param heldOutAccuracy the share of them that get exactly their answers, at the default confidence
 * @param domain how much of the data was of use; null if it was taught from stories
 */
public record Trained(
        Model model,
        int heldOut,
        double heldOutAccuracy,
        @Nullable Domain domain) {
    /**
     * How teaching from documents, triples or tables went.
     *
     * @param taught how many examples were not held out
     * @param usable how many of those could be learned from
     * @param heldOutHitsAtOne the share of the held-out examples whose best guess is one of their answers
     */
    public record Domain(int taught, int usable, double heldOutHitsAtOne) {}
}

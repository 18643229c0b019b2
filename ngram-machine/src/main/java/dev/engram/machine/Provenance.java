package dev.engram.machine;

import dev.engram.index.internal.Internal;
import org.jspecify.annotations.Nullable;

/**
 * Where a model came from. Its file keeps this.
 *
 * @param dataHash the SHA-256 of its examples and documents, in their order
 * @param examples how many pairs of a question and its answers it was given, the held-out ones included
 * @param parent the hash of the model that it was adapted from, if any
 * @param settings what it was trained with, which together with the same data gives the same model
 * @param trainingReward the mean F1 of its programs on the examples that it was taught; for tables, the share of them
 *     that a program was found for
 * @param heldOut how many examples were kept out of training to score it
 * @param heldOutAccuracy the share of those that get exactly their answers, at the default confidence
 */
@Internal
public record Provenance(
        String dataHash,
        int examples,
        @Nullable String parent,
        TrainingSettings settings,
        double trainingReward,
        int heldOut,
        double heldOutAccuracy) {}

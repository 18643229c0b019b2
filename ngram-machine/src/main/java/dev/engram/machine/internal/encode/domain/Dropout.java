package dev.engram.machine.internal.encode.domain;

import ai.djl.ndarray.NDArray;
import dev.engram.machine.internal.layers.Noise;
import dev.engram.machine.internal.layers.Pass;
import java.util.SplittableRandom;

/**
 * What is hidden from a network while it learns, so that it leans on a word's surroundings and not on the word.
 *
 * @param words the chance that a plain word is hidden
 * @param names the chance that any other word is
 * @param units the chance that one value of a state is
 */
public record Dropout(double words, double names, double units, SplittableRandom random) {
    /** It never draws, so threads may share it. */
    public static final Dropout NONE = new Dropout(0, 0, 0, new SplittableRandom(0));

    boolean hides(Tokens tokens, int token) {
        double chance = tokens.isPlain(token) || tokens.isMark(token) ? words : names;
        return chance > 0 && random.nextDouble() < chance;
    }

    NDArray thin(Pass pass, NDArray states) {
        return new Noise(0, units, random).thin(pass, states);
    }
}

package dev.engram.index;

import dev.engram.index.internal.facts.Limits;

/**
 * A named, isolated body of knowledge.
 *
 * @param model the hash of the model that it is bound to
 * @param generation a number that grows when the space is encoded again
 */
public record Space(String name, String model, long generation) {
    public static final String DEFAULT = "default";

    public Space {
        Limits.checkSpaceName(name);
    }

    public Space(String name, String model) {
        this(name, model, 0);
    }
}

package dev.engram.index;

/**
 * A named, isolated body of knowledge.
 *
 * @param model the hash of the model that it is bound to
 * @param generation a number that grows when the space is encoded again
 */
public record Space(String name, String model, long generation) {
    /** The space of a command or record that names none. */
    public static final String DEFAULT = "default";

    public Space {
        Limits.checkSpaceName(name);
    }

    /** One that has never been encoded again. */
    public Space(String name, String model) {
        this(name, model, 0);
    }
}

package dev.engram.index.internal.facts;

/** The way in which a hop crosses a tuple. */
public enum Direction {
    /** From subject to object. */
    FORWARD,
    /** From object to subject. */
    BACKWARD;

    public Direction opposite() {
        return this == FORWARD ? BACKWARD : FORWARD;
    }
}

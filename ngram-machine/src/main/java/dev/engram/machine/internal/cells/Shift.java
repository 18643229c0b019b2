package dev.engram.machine.internal.cells;

import java.util.Locale;

/** Goes from some rows of a table to others, by where they stand. */
public enum Shift {
    FIRST,
    LAST,
    /** The row above each. */
    PREVIOUS,
    /** The row below each. */
    NEXT,
    /** All rows above the first. */
    ABOVE,
    /** All rows below the last. */
    BELOW;

    public String function() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether it only keeps some of its rows. */
    public boolean keeps() {
        return this == FIRST || this == LAST;
    }
}

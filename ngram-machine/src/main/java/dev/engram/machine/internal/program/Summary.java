package dev.engram.machine.internal.program;

import java.util.Locale;

/** What a column of some rows can be summed up by. */
public enum Summary {
    MAX,
    MIN,
    SUM,
    AVERAGE,
    /** The most common values. */
    MODE,
    /** The least common values. */
    RAREST;

    String function() {
        return name().toLowerCase(Locale.ROOT);
    }
}

package dev.engram.machine.internal.english;

/** What a sentence does to the matter that a yes-or-no question raises. A model's outputs stand in this order. */
public enum Bearing {
    /** It is about something else, or only supposes. */
    SILENT,
    AFFIRMS,
    /** It says that this is not so, or no longer is. */
    DENIES,
    /** It gives another value where there is room for one: another owner, place or date. */
    REPLACES
}

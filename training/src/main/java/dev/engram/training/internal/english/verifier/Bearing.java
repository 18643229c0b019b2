package dev.engram.training.internal.english.verifier;

/** What a text does to a statement. The verifier's outputs stand in this order. */
public enum Bearing {
    /** It is about something or someone else, or only plans, wishes or supposes. */
    SILENT,
    AFFIRMS,
    /** It says that this is not so, is forbidden, or is over. */
    DENIES,
    /** It gives another value where there is room for one: another owner, address or price. */
    REPLACES,
    /** It gives another value where there is room for many: a second allergy. */
    ADDS
}

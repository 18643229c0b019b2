package dev.engram.machine.internal.encode.prose;

/** What a word stands for. A model's outputs stand in this order. */
public enum Reference {
    /** Itself, or something else in its sentence. */
    NONE,
    SPEAKER,
    /** Something that an earlier sentence or the title names. */
    EARLIER
}

package dev.engram.machine.internal.english;

/** What a question wants of the things that answer it. A model's outputs stand in this order. */
public enum Amount {
    ONE,
    LIST,
    COUNT
}

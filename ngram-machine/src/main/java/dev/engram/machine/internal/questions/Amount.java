package dev.engram.machine.internal.questions;

/** What a question wants of the things that answer it. A model's outputs stand in this order. */
public enum Amount {
    ONE,
    LIST,
    COUNT
}

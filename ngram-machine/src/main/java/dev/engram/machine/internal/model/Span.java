package dev.engram.machine.internal.model;

/** Tokens of one text, from the first to the last inclusive. */
public record Span(int first, int last) {
    public int length() {
        return last - first + 1;
    }

    public boolean contains(int token) {
        return first <= token && token <= last;
    }

    public boolean overlaps(Span other) {
        return first <= other.last && other.first <= last;
    }
}

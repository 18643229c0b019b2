package dev.engram.machine.internal.encode.prose;

/** Some characters of a text: from {@code start} up to, but without, {@code end}. */
public record Range(int start, int end) {
    public String of(String text) {
        return text.substring(start, end);
    }

    public boolean overlaps(Range other) {
        return start < other.end && other.start < end;
    }
}

package dev.engram.training.internal.english;

/** Starts generated names and sentences as people do. */
public final class Capital {
    private Capital() {}

    public static String first(String text) {
        return Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }
}

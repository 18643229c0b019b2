package dev.engram.index;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One or more words, shown as written and equal without regard to case, Unicode form or spacing. */
public final class Symbol {
    private static final Pattern SPACES = Pattern.compile("\\s+", Pattern.UNICODE_CHARACTER_CLASS);

    private final String text;
    private final String key;

    private Symbol(String text) {
        this.text = text;
        this.key = fold(text);
    }

    /** Any text is a symbol. Its length is checked when it is written. */
    public static Symbol of(String text) {
        return new Symbol(text);
    }

    /** The symbol as it was written. */
    public String text() {
        return text;
    }

    /** The form in which symbols are compared. Stores and models keep it, so it is part of their formats. */
    public String key() {
        return key;
    }

    private static String fold(String text) {
        if (isPlainAscii(text)) {
            return text.toLowerCase(Locale.ROOT);
        }
        // Going through upper case also unifies letters with two lower-case forms, such as ß and ss.
        String cased = Normalizer.normalize(text, Normalizer.Form.NFKC)
                .toLowerCase(Locale.ROOT)
                .toUpperCase(Locale.ROOT)
                .toLowerCase(Locale.ROOT)
                .replace('’', '\'');
        return SPACES.matcher(Normalizer.normalize(cased, Normalizer.Form.NFKC))
                .replaceAll(" ")
                .strip();
    }

    /** Whether it has only visible ASCII, with single spaces between words. */
    private static boolean isPlainAscii(String text) {
        char previous = ' ';
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            if (character < ' ' || character > '~' || (character == ' ' && previous == ' ')) {
                return false;
            }
            previous = character;
        }
        return previous != ' ';
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Symbol symbol && key.equals(symbol.key);
    }

    @Override
    public int hashCode() {
        return key.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}

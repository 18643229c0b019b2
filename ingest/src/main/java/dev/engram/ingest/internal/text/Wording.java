package dev.engram.ingest.internal.text;

import java.text.Normalizer;
import java.util.regex.Pattern;

/** The form in which an encoder reads words, so that how a file was wrapped or saved cannot change its facts. */
public final class Wording {
    private static final Pattern BROKEN_COMPOUND = Pattern.compile("(?<=\\p{L}-)\\h?\\R\\h*(?=[\\p{L}\\d])");
    private static final Pattern INVISIBLE = Pattern.compile("\\u00AD\\s*|[\\u200B\\u2060\\uFEFF]");

    /** Raised digits after a word or a stop refer to a note. After a number or a unit they may be a power. */
    private static final Pattern NOTE_MARK = Pattern.compile("(?<=\\p{L}{3}|[.,;:!?”\"])[⁰¹²³⁴⁵⁶⁷⁸⁹]+");

    private static final Pattern SPACES = Pattern.compile("[\\s\\p{Z}\\p{Cc}]+");

    /** Code quotes, and the roles and links of reStructuredText. One group takes part in a match: its words. */
    private static final Pattern INLINE_MARKUP = Pattern.compile("``([^`]+)``"
            + "|(?::[\\w:-]+:)?`[~!]?([^`<]+?)(?: ?<[^`>]+>)?`_{0,2}(?!\\w)"
            + "|`([^`' ][^`']*)'"
            + "|(?<![\\w*])\\*\\*(\\w[^*]*)\\*\\*");

    private Wording() {}

    /** On one line, with single spaces, composed accents and nothing invisible. */
    public static String of(String text) {
        if (isPlain(text)) {
            return text;
        }
        String composed = Normalizer.normalize(text, Normalizer.Form.NFC);
        String joined = BROKEN_COMPOUND
                .matcher(NOTE_MARK.matcher(composed).replaceAll(""))
                .replaceAll("");
        return SPACES.matcher(INVISIBLE.matcher(joined).replaceAll(""))
                .replaceAll(" ")
                .strip();
    }

    /** Digits as they look when they are raised, so that they do not join the number before them. */
    public static String raised(String digits) {
        StringBuilder raised = new StringBuilder();
        digits.chars()
                .map(unit -> unit == '-' || unit == '−'
                        ? '⁻'
                        : unit >= '0' && unit <= '9' ? "⁰¹²³⁴⁵⁶⁷⁸⁹".charAt(unit - '0') : unit)
                .forEach(raised::appendCodePoint);
        return raised.toString();
    }

    /** Without the marks that people type around words in plain text. */
    static String unmarked(String wording) {
        if (wording.indexOf('`') < 0 && !wording.contains("**")) {
            return wording;
        }
        return INLINE_MARKUP.matcher(wording).replaceAll("$1$2$3$4");
    }

    private static boolean isPlain(String text) {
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
}

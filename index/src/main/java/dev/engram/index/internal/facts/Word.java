package dev.engram.index.internal.facts;

import dev.engram.index.Symbol;
import java.util.ArrayList;
import java.util.List;

/**
 * A word of a text. Search and the encoder read the same words.
 *
 * @param start the index of its first {@code char} in the text
 * @param end the index after its last
 */
public record Word(Symbol symbol, int start, int end) {
    /** Inside a word these keep identifiers whole: INC-1042, v2.3.1, ann@example.org, O'Neil. */
    private static final String JOINERS = "-._@/'’";

    /** The words of a text, without its punctuation. A possessive "'s" is a word of its own. */
    public static List<Word> split(String text) {
        List<Word> words = new ArrayList<>();
        int at = 0;
        while (at < text.length()) {
            if (!isWordPart(text, at)) {
                at++;
                continue;
            }
            int end = endOfWord(text, at);
            int stem = isPossessive(text, at, end) ? end - 2 : end;
            words.add(between(text, at, stem));
            if (stem < end) {
                words.add(between(text, stem, end));
            }
            at = end;
        }
        return words;
    }

    /** The words' {@linkplain Symbol#key() keys}. */
    public static List<String> keys(List<Word> words) {
        return words.stream().map(word -> word.symbol().key()).toList();
    }

    private static int endOfWord(String text, int start) {
        int end = start;
        while (isWordPart(text, end) || (end < text.length() && joins(text, end))) {
            end += Character.charCount(text.codePointAt(end));
        }
        return end;
    }

    private static boolean joins(String text, int at) {
        return isJoiner(text.charAt(at)) && isWordPart(text, at + 1);
    }

    static boolean isJoiner(int character) {
        return JOINERS.indexOf(character) >= 0;
    }

    private static boolean isPossessive(String text, int start, int end) {
        return end - start > 2
                && (text.charAt(end - 2) == '\'' || text.charAt(end - 2) == '’')
                && Character.toLowerCase(text.charAt(end - 1)) == 's';
    }

    private static boolean isWordPart(String text, int at) {
        if (at >= text.length()) {
            return false;
        }
        int point = text.codePointAt(at);
        if (Character.isLetterOrDigit(point)) {
            return true;
        }
        int type = Character.getType(point);
        return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
    }

    private static Word between(String text, int start, int end) {
        return new Word(Symbol.of(text.substring(start, end)), start, end);
    }
}

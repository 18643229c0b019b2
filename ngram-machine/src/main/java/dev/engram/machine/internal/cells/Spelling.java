package dev.engram.machine.internal.cells;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.facts.Word;
import java.text.Normalizer;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The words of cells and of questions about them. Unlike a sentence's, they are cut at every mark but a number's. */
public final class Spelling {
    private static final Pattern WORD = Pattern.compile("\\d+(?:[.,:]\\d+){1,8}|[\\p{L}\\p{M}\\p{N}]+");
    private static final Pattern ACCENTS = Pattern.compile("\\p{M}+");
    private static final Pattern NUMERAL = Pattern.compile("0*(\\d[\\d,.:]*)(?:st|nd|rd|th)?");

    private Spelling() {}

    public static List<Word> split(String text) {
        return WORD.matcher(text)
                .results()
                .map(word -> new Word(Symbol.of(word.group()), word.start(), word.end()))
                .toList();
    }

    /** A {@link #key} for each word. */
    public static List<String> keys(String text) {
        return split(text).stream().map(word -> key(word.symbol().key())).toList();
    }

    /** The form in which a word in lower case is compared: its stem without accents, or its number in digits. */
    public static String key(String word) {
        int spelled = Numbers.spelled(word);
        if (spelled >= 0) {
            return Integer.toString(spelled);
        }
        Matcher numeral = NUMERAL.matcher(word);
        if (numeral.matches()) {
            return numeral.group(1).replace(",", "");
        }
        List<String> terms = Terms.of(withoutAccents(word));
        return terms.isEmpty() ? word : terms.get(0);
    }

    static String withoutAccents(String text) {
        return ACCENTS.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD)).replaceAll("");
    }

    /** Whether two keys are likely forms of one word, as "italian" and "itali" are, or one has a slip of the hand. */
    public static boolean areNear(String one, String other) {
        int shorter = Math.min(one.length(), other.length());
        if (shorter < 4 || one.charAt(0) != other.charAt(0) || !isLetters(one) || !isLetters(other)) {
            return false;
        }
        int start = 0;
        while (start < shorter && one.charAt(start) == other.charAt(start)) {
            start++;
        }
        int end = 0;
        while (start + end < shorter && one.charAt(one.length() - 1 - end) == other.charAt(other.length() - 1 - end)) {
            end++;
        }
        int longer = Math.max(one.length(), other.length());
        return (start >= 4 && start >= 0.7 * shorter && start >= 0.5 * longer)
                || (shorter >= 5 && start + end >= longer - 1);
    }

    public static boolean isLetters(String word) {
        return word.chars().allMatch(Character::isLetter);
    }
}

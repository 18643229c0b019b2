package dev.engram.machine.internal.cells;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the numbers in a text. A time such as 1:03.59 counts in its last unit. Where there is none, it gives NaN. */
public final class Numbers {
    private static final Pattern NUMBER = Pattern.compile("(?<minus>(?<![^\\s(\\p{Sc}])[-−–])?(?<currency>\\p{Sc} ?)?"
            + "(?<digits>\\d+(?::\\d\\d)+(?:\\.\\d+)?|\\d{1,3}(?:,\\d{3})+(?!\\d)(?:\\.\\d+)?"
            + "|\\d+(?:\\.\\d+)?(?:(?:[eE][-+]|(?<=\\.\\d{1,17})E)\\d\\d?(?!\\d))?|(?<![\\p{L}\\d.])\\.\\d+)"
            + "(?: ?(?<scale>(?i:k|thousand|million|billion|bn|m))\\b)?");

    private static final Pattern SIGN_AFTER = Pattern.compile(" ?(?:%|\\p{Sc}|st|nd|rd|th)?");

    /** Only so many characters of a cell are looked at. */
    static final int LOOKED_AT = 200;

    private static final List<String> CARDINALS =
            List.of(("zero one two three four five six seven eight nine ten eleven"
                            + " twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty")
                    .split(" ", -1));
    private static final List<String> ORDINALS =
            List.of("zeroth first second third fourth fifth sixth seventh eighth ninth tenth".split(" ", -1));

    private Numbers() {}

    /** The number that a word in lower case spells, or -1. */
    public static int spelled(String word) {
        return Math.max(CARDINALS.indexOf(word), ORDINALS.indexOf(word));
    }

    public static boolean isOrdinal(String word) {
        return ORDINALS.contains(word);
    }

    /** The number in a text that comes after {@code skipped} others. */
    public static double find(String text, int skipped) {
        Matcher number = NUMBER.matcher(text).region(0, Math.min(text.length(), LOOKED_AT));
        for (int i = 0; number.find(); i++) {
            if (i == skipped) {
                return amount(number);
            }
        }
        return Double.NaN;
    }

    /** The number that starts at a place in a text, or with a sign just before it, as it is written there. */
    public static @Nullable MatchResult at(String text, int place) {
        return NUMBER.matcher(text)
                .results()
                .filter(number ->
                        number.start(3) == place || (number.start(3) == place - 1 && text.charAt(place - 1) == '.'))
                .findFirst()
                .orElse(null);
    }

    /** Whether the text is one number, with at most its signs. */
    public static boolean isWhole(String text) {
        Matcher number = NUMBER.matcher(text.startsWith("+") ? text.substring(1) : text);
        return text.length() <= LOOKED_AT
                && number.lookingAt()
                && SIGN_AFTER
                        .matcher(text.substring(number.end() + (text.startsWith("+") ? 1 : 0)))
                        .matches();
    }

    /** Without separators, and rounded to a millionth. */
    public static String show(double amount) {
        return new BigDecimal(amount, new MathContext(15))
                .setScale(6, RoundingMode.HALF_EVEN)
                .stripTrailingZeros()
                .toPlainString();
    }

    private static double amount(Matcher number) {
        double amount = 0;
        for (String part : number.group("digits").replace(",", "").split(":", -1)) {
            amount = 60 * amount + Double.parseDouble(part);
        }
        double scale = switch (String.valueOf(number.group("scale")).toLowerCase(Locale.ROOT)) {
            case "k", "thousand" -> 1e3;
            case "million" -> 1e6;
            // Without a currency, these are metres or minutes.
            case "m" -> number.group("currency") == null ? 1 : 1e6;
            case "billion", "bn" -> 1e9;
            default -> 1;
        };
        return (number.group("minus") == null ? amount : -amount) * scale;
    }
}

package dev.engram.ingest.internal.extraction;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.poi.ss.usermodel.DateUtil;
import org.jspecify.annotations.Nullable;

/** Writes a number whole, however its cell shows it, with its currency; and a date with its year first. */
final class CellValues {
    /** The formats that a workbook knows only by their numbers, and that are dates or times in some country. */
    private static final Pattern BUILT_IN_DATE = Pattern.compile("1[4-9]|2[0-27-9]|3[0-6]|4[5-7]|5[0-8]|7[1-9]|8[01]");

    private static final Pattern LITERAL =
            Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]", Pattern.CASE_INSENSITIVE);
    private static final Pattern OF_A_DATE = Pattern.compile("(?i)[^#?]*[ymdhs][^#?]*");
    private static final Pattern CURRENCY =
            Pattern.compile("\\[\\$([^-\\]]+)[^]]*]|\\[[^]]*]|_.|(\\p{Lu}{0,2}\\p{Sc})|\" ?(\\p{Lu}{3}) ?\"");

    private final Set<String> fractions = new HashSet<>();
    private final Map<String, Shape> shapes = new HashMap<>();
    private final boolean from1904;

    /** What a format makes of a number. */
    private record Shape(boolean isDate, boolean isDuration, boolean isPercent, int leastDigits, String currency) {
        static Shape of(String format) {
            String bare = LITERAL.matcher(format).replaceAll("");
            String currency = CURRENCY.matcher(format)
                    .results()
                    .flatMap(found -> IntStream.rangeClosed(1, 3).mapToObj(found::group))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse("");
            return new Shape(
                    OF_A_DATE.matcher(bare).matches() && !bare.contains("Standard"),
                    bare.contains("["),
                    bare.contains("%"),
                    bare.matches("0{2,30}") ? bare.length() : 0,
                    currency);
        }
    }

    CellValues(boolean from1904) {
        this.from1904 = from1904;
    }

    /** The values so far that have a decimal point. */
    Set<String> fractions() {
        return fractions;
    }

    /** A format has a number, and a pattern unless it is built in. */
    String of(String saved, int number, @Nullable String format) {
        double value;
        try {
            value = Double.parseDouble(saved);
        } catch (NumberFormatException e) {
            return saved;
        }
        Shape shape = shapes.computeIfAbsent(format == null ? builtIn(number) : format, Shape::of);
        if (shape.isDate() && DateUtil.isValidExcelDate(value)) {
            long seconds = Math.round(value * 86_400);
            if (value < 1 || shape.isDuration()) {
                return String.format(Locale.ROOT, "%d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
            }
            return date(DateUtil.getLocalDateTime(value, from1904, true).toString());
        }
        String text = number(value, shape.isPercent(), shape.currency());
        return text.matches("\\d+") ? "0".repeat(Math.max(0, shape.leastDigits() - text.length())) + text : text;
    }

    String number(double value, boolean isPercent, String currency) {
        if (!Double.isFinite(value)) {
            return "";
        }
        String digits = new BigDecimal(Math.abs(value), new MathContext(15))
                .movePointRight(isPercent ? 2 : 0)
                .stripTrailingZeros()
                .toPlainString();
        String sign = value < 0 ? "-" : "";
        String text = currency.matches("\\p{Sc}?")
                ? sign + currency + digits
                : currency.matches(".*\\p{Sc}") ? currency + sign + digits : sign + digits + " " + currency;
        text += isPercent ? "%" : "";
        if (digits.contains(".")) {
            fractions.add(text);
        }
        return text;
    }

    /** From ISO 8601, without a midnight. */
    static String date(String written) {
        return written.replaceFirst("T00:00(?::00(?:\\.0+)?)?Z?$", "").replace('T', ' ');
    }

    /** The built-in currencies are those of whoever opens the file, so they name none. */
    private static String builtIn(int number) {
        return BUILT_IN_DATE.matcher(Integer.toString(number)).matches()
                ? number == 46 ? "[h]" : "d"
                : number == 9 || number == 10 ? "0%" : "0";
    }
}

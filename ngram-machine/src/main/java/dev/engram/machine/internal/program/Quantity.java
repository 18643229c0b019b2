package dev.engram.machine.internal.program;

import dev.engram.index.Symbol;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A symbol as a number or a date, for comparing.
 *
 * @param amount of a date, its year and the part of that year which has passed
 */
public record Quantity(double amount, boolean isDate) {
    /** A sign, a currency, digits with commas between thousands, a fraction, and a percent sign. */
    private static final Pattern NUMBER =
            Pattern.compile("([-+−]?)\\p{Sc}? ?((?:\\d{1,3}(?:,\\d{3})+|\\d+)(?:\\.\\d+)?|\\.\\d+) ?[%\\p{Sc}]?");

    private static final Pattern YEAR = Pattern.compile("\\d{4}");
    private static final int LONGEST = 40;
    private static final double SECONDS_A_YEAR = 366 * 86_400.0;

    private static final List<DateTimeFormatter> DATES = Stream.of(
                    "uuuu-MM[-dd[['T'][' ']HH:mm[:ss][.SSS][XXX]]]",
                    "MMMM uuuu",
                    "MMMM d[,] uuuu",
                    "MMM[.] uuuu",
                    "MMM[.] d[,] uuuu",
                    "d MMMM uuuu",
                    "d MMM uuuu")
            .map(pattern -> new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(pattern)
                    .parseDefaulting(ChronoField.DAY_OF_MONTH, 1)
                    .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
                    .parseDefaulting(ChronoField.MINUTE_OF_HOUR, 0)
                    .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
                    .toFormatter(Locale.ENGLISH))
            .toList();

    /** Null if the symbol is neither, or is a date such as 03/04/2025, which can be read in two ways. */
    public static @Nullable Quantity of(Symbol symbol) {
        String text = symbol.text().strip();
        if (text.length() > LONGEST || text.chars().noneMatch(Character::isDigit)) {
            return null;
        }
        Matcher number = NUMBER.matcher(text);
        if (number.matches()) {
            double size = Double.parseDouble(number.group(2).replace(",", ""));
            return new Quantity(number.group(1).matches("[-−]") ? -size : size, false);
        }
        return YEAR.matcher(text).find() ? date(text) : null;
    }

    /** Beside a plain number, a date counts as its year. */
    int compareWith(Quantity other) {
        return isDate == other.isDate ? Double.compare(amount, other.amount) : Double.compare(plain(), other.plain());
    }

    private double plain() {
        return isDate ? Math.floor(amount) : amount;
    }

    private static @Nullable Quantity date(String text) {
        for (DateTimeFormatter format : DATES) {
            try {
                OffsetDateTime time = OffsetDateTime.parse(text, format).withOffsetSameInstant(ZoneOffset.UTC);
                double seconds = 86_400.0 * (time.getDayOfYear() - 1)
                        + time.toLocalTime().toSecondOfDay();
                return new Quantity(time.getYear() + seconds / SECONDS_A_YEAR, true);
            } catch (DateTimeParseException otherFormat) {
                // The next format may read it.
            }
        }
        return null;
    }
}

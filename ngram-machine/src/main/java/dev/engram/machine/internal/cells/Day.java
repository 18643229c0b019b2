package dev.engram.machine.internal.cells;

import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A date, of which any part may be unknown, and is then 0.
 *
 * @param seconds since midnight
 */
public record Day(int year, int month, int day, int seconds) {
    private static final List<String> MONTHS =
            List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");
    private static final String TIME =
            "(?:(?:T|,? )(?<h>\\d\\d?):(?<min>\\d\\d)(?::(?<s>\\d\\d))?(?: ?(?<half>[ap])m)?)?";

    private static final Pattern YEAR_FIRST = Pattern.compile(
            "(?i)(?<!\\d)(\\d{4})(?:[-/.](\\d\\d?)[-/.](\\d\\d?)(?!\\d)|(?<=^\\d{4})-(0\\d|1[012])$)" + TIME);
    private static final Pattern YEAR_LAST =
            Pattern.compile("(?i)(?<!\\d)(\\d\\d?)[-/.](\\d\\d?)[-/.](\\d{4})(?!\\d)" + TIME);
    private static final Pattern NAMED =
            Pattern.compile("(?i)(?:(?<!\\d)(\\d\\d?)(?:st|nd|rd|th)?[ .\\-/]{1,2}(?:of )?)?"
                    + "\\b(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?"
                    + "|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\\b\\.?"
                    + "(?:([ \\-/])(\\d\\d?)(?:st|nd|rd|th)?(?![\\d:]))?(?:(?:[,\\-/ ]{1,2}| of )(\\d{4})(?!\\d))?"
                    + TIME);

    /** A year of two digits is in this century if it is below this. */
    public static final int PIVOT = 50;

    /** The first date in a text that has at least a month, or a year with a day and a month in either order. */
    public static @Nullable Day find(String text) {
        return read(text.substring(0, Math.min(text.length(), Numbers.LOOKED_AT)), false);
    }

    /** The same, if the text is nothing else. */
    public static @Nullable Day whole(String text) {
        return text.length() > Numbers.LOOKED_AT ? null : read(text, true);
    }

    /** Whether a text has a date such as 03/04/2025, of which only the year is certain. */
    static boolean isUndecided(String text) {
        Day day = find(text);
        return day != null && day.month == 0;
    }

    /** As {@link #find}, but a number that can be a year is one. */
    static @Nullable Day orYear(String text) {
        Day day = find(text);
        double year = day == null ? Numbers.find(text, 0) : 0;
        return isYear(year) ? new Day((int) year, 0, 0, 0) : day;
    }

    public static boolean isYear(double number) {
        return number >= 1000 && number <= 2200 && number == Math.rint(number);
    }

    /** In days, counted so that an unknown part is the first. Dates without a year are of one leap year. */
    double amount() {
        return LocalDate.of(year == 0 ? 2000 : year, Math.max(1, month), 1).toEpochDay()
                + (double) Math.max(0, day - 1)
                + seconds / 86_400.0;
    }

    /** By the parts that the other has, so a day in March equals "March". Null if this one lacks such a part. */
    @Nullable
    Integer compareWith(Day other) {
        if (year != other.year && year != 0 && other.year != 0) {
            return Integer.compare(year, other.year);
        }
        if (other.month == 0 || month == 0) {
            return other.month == 0 && year != 0 ? Integer.valueOf(0) : null;
        }
        if (month != other.month || other.day == 0) {
            return Integer.compare(month, other.month);
        }
        return day == 0 ? null : Integer.valueOf(Integer.compare(day, other.day));
    }

    private static @Nullable Day read(String text, boolean whole) {
        Predicate<Matcher> found = whole ? Matcher::matches : Matcher::find;
        Matcher date = YEAR_FIRST.matcher(text);
        if (found.test(date)) {
            return of(number(date, 1), number(date, 2) + number(date, 4), number(date, 3), date);
        }
        date = YEAR_LAST.matcher(text);
        if (found.test(date)) {
            int less = Math.min(number(date, 1), number(date, 2));
            int more = Math.max(number(date, 1), number(date, 2));
            return more > 12 || less == more ? of(number(date, 3), less, more, date) : of(number(date, 3), 0, 0, date);
        }
        date = NAMED.matcher(text);
        return found.test(date) ? named(date, text) : null;
    }

    /** A month's name with no number beside it is a date only if it stands alone: "May Smith" is none. */
    private static @Nullable Day named(Matcher date, String text) {
        int month = 1 + MONTHS.indexOf(date.group(2).substring(0, 3).toLowerCase(Locale.ROOT));
        int before = number(date, 1);
        int after = number(date, 4);
        int year = number(date, 5);
        if (year == 0
                && date.group(4) != null
                && date.group(4).length() == 2
                && (before > 0 || date.group(3).equals("-"))) {
            return of(after + (after < PIVOT ? 2000 : 1900), month, before, date);
        }
        return before + after + year > 0 || date.group().equals(text)
                ? of(year, month, before > 0 ? before : after, date)
                : null;
    }

    private static @Nullable Day of(int year, int month, int day, Matcher time) {
        int hour = number(time.group("h"));
        if (time.group("half") != null) {
            hour = hour % 12 + (time.group("half").equalsIgnoreCase("p") ? 12 : 0);
        }
        int seconds = 3600 * hour + 60 * number(time.group("min")) + number(time.group("s"));
        return month > 12 || day > 31 ? null : new Day(year, month, day, seconds);
    }

    private static int number(Matcher date, int group) {
        return number(date.group(group));
    }

    private static int number(@Nullable String digits) {
        return digits == null ? 0 : Integer.parseInt(digits);
    }
}

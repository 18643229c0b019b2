package dev.engram.machine.internal.time;

import java.time.LocalDate;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;

/**
 * A run of days.
 *
 * @param end the day after its last
 * @param text as an answer gives it, such as "1 March 2026", "2025" or "the week before 9 June 2023"
 */
public record Days(LocalDate start, LocalDate end, String text) {
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("d MMMM y", Locale.ENGLISH);
    private static final DateTimeFormatter WEEKDAY = DateTimeFormatter.ofPattern("EEEE d MMMM y", Locale.ENGLISH);
    private static final DateTimeFormatter MONTH = DateTimeFormatter.ofPattern("MMMM y", Locale.ENGLISH);

    public static Days of(LocalDate day) {
        return new Days(day, day.plusDays(1), DAY.format(day));
    }

    static Days withWeekday(LocalDate day) {
        return new Days(day, day.plusDays(1), WEEKDAY.format(day));
    }

    static Days of(YearMonth month) {
        return new Days(month.atDay(1), month.plusMonths(1).atDay(1), MONTH.format(month));
    }

    static Days ofYear(int year) {
        return new Days(LocalDate.of(year, 1, 1), LocalDate.of(year + 1, 1, 1), Integer.toString(year));
    }

    public long length() {
        return ChronoUnit.DAYS.between(start, end);
    }

    public boolean overlaps(Days other) {
        return start.isBefore(other.end) && other.start.isBefore(end);
    }

    /** How many days part it from later ones. If those begin before it ends, it is negative. */
    public long daysUntil(Days later) {
        return ChronoUnit.DAYS.between(end, later.start);
    }
}

package dev.engram.ingest.internal.tables;

import dev.engram.ingest.Notation;
import dev.engram.machine.internal.cells.Day;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A column in which most cells are dates in digits with the year last, and so have a day and a month in some order. */
final class DateColumn {
    /** With a short year, 1.2.10 is a version and 10-5-12 a team's record. */
    private static final Pattern DATE = Pattern.compile(
            "(?=\\d\\d?([/.-])\\d\\d?\\1 ?\\d{4}|\\d\\d?/|\\d\\d\\.\\d\\d\\.)(\\d\\d?)([/.-])(\\d\\d?)\\3 ?(\\d{4}|\\d\\d)(,? .*|)");

    private final List<MatchResult> dates;

    private DateColumn(List<MatchResult> dates) {
        this.dates = dates;
    }

    static Optional<DateColumn> of(List<String> filled) {
        List<MatchResult> dates =
                filled.stream().flatMap(cell -> Stream.ofNullable(match(cell))).toList();
        return 2 * dates.size() > filled.size() ? Optional.of(new DateColumn(dates)) : Optional.empty();
    }

    /** The orders that some cell can only have. */
    Set<Notation.Dates> shown() {
        Set<Notation.Dates> shown = EnumSet.noneOf(Notation.Dates.class);
        for (MatchResult date : dates) {
            if (first(date) > 12) {
                shown.add(Notation.Dates.DMY);
            } else if (second(date) > 12) {
                shown.add(Notation.Dates.MDY);
            }
        }
        return shown;
    }

    /** Null unless the order makes no difference, or they have stops: no country writes those with the month first. */
    Notation.@Nullable Dates customary() {
        return dates.stream()
                        .allMatch(date ->
                                first(date) == second(date) || date.group(3).equals("."))
                ? Notation.Dates.DMY
                : null;
    }

    String example() {
        return dates.stream()
                .filter(date -> first(date) != second(date) && Math.max(first(date), second(date)) <= 12)
                .findFirst()
                .orElse(dates.get(0))
                .group();
    }

    /** As 2025-04-03, if it is such a date. The order counts only if the cell does not show its own. */
    static String rewrite(String cell, Notation.Dates order) {
        MatchResult date = match(cell);
        if (date == null) {
            return cell;
        }
        boolean dayFirst = first(date) > 12 || (second(date) <= 12 && order == Notation.Dates.DMY);
        int year = Integer.parseInt(date.group(5));
        return String.format(
                Locale.ROOT,
                "%04d-%02d-%02d%s",
                year >= 100 ? year : year + (year < Day.PIVOT ? 2000 : 1900),
                dayFirst ? second(date) : first(date),
                dayFirst ? first(date) : second(date),
                date.group(6));
    }

    private static @Nullable MatchResult match(String cell) {
        Matcher date = DATE.matcher(cell);
        boolean valid = date.matches()
                && Math.min(first(date), second(date)) >= 1
                && Math.min(first(date), second(date)) <= 12
                && Math.max(first(date), second(date)) <= 31;
        return valid ? date.toMatchResult() : null;
    }

    private static int first(MatchResult date) {
        return Integer.parseInt(date.group(2));
    }

    private static int second(MatchResult date) {
        return Integer.parseInt(date.group(4));
    }
}

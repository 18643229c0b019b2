package dev.engram.machine.internal.search;

import dev.engram.index.internal.passages.Cues;
import java.time.Month;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@linkplain Cues cues} of the years, months and days that a question names, in English or as ISO dates. */
record NamedDates(List<String> periods, List<String> days) {
    private static final String YEAR = "(?<year>(?:19|20)\\d\\d)";
    private static final String DAY = "(?:[12]\\d|3[01]|0?[1-9])";
    private static final String ORDINAL = "(?:st|nd|rd|th)?";
    private static final String LEAD = "\\b(?:(?<lead>in|of|on|last|this|during|early|late|mid)[ -])?";
    private static final List<String> NAMES = Stream.of(Month.values())
            .map(month -> month.name().toLowerCase(Locale.ROOT))
            .toList();

    private static final Pattern WRITTEN = Pattern.compile(
            LEAD
                    + "(?:(?<before>" + DAY + ")" + ORDINAL + " (?:of )?)?"
                    + "(?<month>"
                    + NAMES.stream()
                            .map(name -> name + "|" + name.substring(0, 3))
                            .collect(Collectors.joining("|")) + "|sept)\\b\\.?"
                    + "(?: (?<after>" + DAY + ")" + ORDINAL + "\\b)?(?:,? ?" + YEAR + "\\b)?",
            Pattern.CASE_INSENSITIVE);

    private static final Pattern ISO = Pattern.compile(
            "(?i)" + LEAD + "(?<![\\w-])" + YEAR + "(?:-(?<month>0[1-9]|1[0-2])(?:-(?<day>" + DAY + "))?)?\\b(?!-)");

    static NamedDates in(String question) {
        NamedDates dates = new NamedDates(new ArrayList<>(), new ArrayList<>());
        for (Matcher date = WRITTEN.matcher(question); date.find(); ) {
            String name = date.group("month").toLowerCase(Locale.ROOT);
            String day = date.group("before") == null ? date.group("after") : date.group("before");
            // Alone, such a word may be a verb or a person: "may", "March", "June", "Jan".
            if (day != null || date.group("year") != null || (date.group("lead") != null && NAMES.contains(name))) {
                int month = 1;
                while (!NAMES.get(month - 1).startsWith(name)) {
                    month++;
                }
                dates.add(date.group("year"), month, day);
            }
        }
        for (Matcher date = ISO.matcher(question); date.find(); ) {
            if (date.group("month") != null) {
                dates.add(date.group("year"), Integer.parseInt(date.group("month")), date.group("day"));
            } else if (date.group("lead") != null) {
                dates.periods().add(Cues.year(Integer.parseInt(date.group("year"))));
            }
        }
        return dates;
    }

    private void add(@Nullable String year, int month, @Nullable String day) {
        periods.add(Cues.month(year == null ? null : Integer.valueOf(year), month));
        if (day != null) {
            days.add(Cues.day(month, Integer.parseInt(day)));
        }
    }
}

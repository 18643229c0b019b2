package dev.engram.ingest.internal.text;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the date that a heading or a file's name is dated with. */
public final class WrittenDate {
    private static final String YEAR = "(?<year>(?:19|20)\\d\\d)";
    private static final String MONTH = "(?<month>0[1-9]|1[0-2])";
    private static final String DAY = "(?<day>\\d\\d?)(?:st|nd|rd|th)?";
    private static final List<String> MONTHS = Stream.of(Month.values())
            .map(month -> month.name().toLowerCase(Locale.ROOT))
            .toList();
    private static final String NAME = MONTHS.stream()
            .map(name -> name + "|" + name.substring(0, 3))
            .collect(Collectors.joining("|", "(?<month>", "|sept)\\.?"));

    /** Not a part of a longer word, number or version. */
    private static final String START = "(?<![\\p{L}\\d]|\\d[.-])";

    private static final String END = "(?!\\d|\\p{L}(?<!T)|[.-]\\d)";

    /** The longer forms first. */
    private static final List<Pattern> FORMS = Stream.of(
                    YEAR + "(?<mark>[-_./]?)" + MONTH + "\\k<mark>(?<day>\\d\\d)(?!\\d)",
                    DAY + "\\.?[ _-](?:of )?" + NAME + ",?[ _-]" + YEAR + END,
                    NAME + "[ _-]" + DAY + ",?[ _-]" + YEAR + END,
                    NAME + ",?[ _-]" + YEAR + END + "(?<day>)",
                    "(?<![\\w-])" + YEAR + "[-_]" + MONTH + END + "(?<day>)")
            .map(form -> Pattern.compile(START + form, Pattern.CASE_INSENSITIVE))
            .toList();

    private static final Pattern NUMERIC = Pattern.compile(START + "(\\d\\d?)([./-])(\\d\\d?)\\2" + YEAR + END);

    /** What makes a date the subject of the words and not their time, as in "Launch on 1 June 2027". */
    private static final Pattern ABOUT = Pattern.compile(
            "(?i)(?<![\\w-])(?:on|by|in|until|till|before|after|since|due|deadline|through):?[ _-]+(?:\\p{L}+day,? )?(?:the )?$");

    private static final Pattern OF_A_DATE =
            Pattern.compile("(?i)\\b(?:" + NAME + "|(?:mon|tues|wednes|thurs|fri|satur|sun)day|version|release)\\b");
    private static final Pattern WORD = Pattern.compile("\\p{L}{3}");

    private WrittenDate() {}

    /**
     * Its first day, if it has exactly one date.
     *
     * @param dayFirst how to read 03/04/2025, if that is known
     */
    public static Optional<LocalDate> in(String words, @Nullable Boolean dayFirst) {
        Matcher numeric = NUMERIC.matcher(words);
        if (numeric.find()) {
            Boolean order = dayFirstIn(words).orElse(dayFirst);
            return order == null && !numeric.group(1).equals(numeric.group(3))
                    ? Optional.empty()
                    : date(
                            words,
                            numeric,
                            numeric.group(Boolean.TRUE.equals(order) ? 3 : 1),
                            numeric.group(Boolean.TRUE.equals(order) ? 1 : 3));
        }
        for (Pattern form : FORMS) {
            Matcher date = form.matcher(words);
            if (date.find()) {
                return date(words, date, date.group("month"), date.group("day"));
            }
        }
        return Optional.empty();
    }

    /** Whether a date such as 25/03/2025 shows that the day stands first. With stops between the numbers it does. */
    public static Optional<Boolean> dayFirstIn(String words) {
        return NUMERIC.matcher(words)
                .results()
                .findFirst()
                .flatMap(date -> Integer.parseInt(date.group(3)) > 12
                        ? Optional.of(false)
                        : Optional.of(true)
                                .filter(first -> Integer.parseInt(date.group(1)) > 12
                                        || date.group(2).equals(".")));
    }

    /** Whether it says more than a date and a version. */
    public static boolean hasOtherWords(String words) {
        return WORD.matcher(OF_A_DATE.matcher(words).replaceAll("")).find();
    }

    /** Whether it has a date that could be read if the order of day and month were known. */
    public static boolean isAmbiguous(String words) {
        return in(words, null).isEmpty() && in(words, true).isPresent();
    }

    private static Optional<LocalDate> date(String words, Matcher found, String month, String day) {
        int year = Integer.parseInt(found.group("year"));
        String name = month.toLowerCase(Locale.ROOT);
        int number = Character.isDigit(name.charAt(0))
                ? Integer.parseInt(name)
                : 1
                        + IntStream.range(0, 12)
                                .filter(i -> MONTHS.get(i).startsWith(name))
                                .findFirst()
                                .orElseThrow();
        if (ABOUT.matcher(words.substring(0, found.start())).find() || found.find()) {
            return Optional.empty();
        }
        try {
            return Optional.of(LocalDate.of(year, number, day.isEmpty() ? 1 : Integer.parseInt(day)));
        } catch (DateTimeException noSuchDay) {
            return Optional.empty();
        }
    }
}

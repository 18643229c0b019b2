package dev.engram.machine.internal.time;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.MonthDay;
import java.time.YearMonth;
import java.time.temporal.TemporalAdjusters;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the dates in a sentence. Those in digits alone are read only with the year first: 03/04/2026 may be either of two days. */
public final class Dates {
    private static final List<String> MONTHS = names(Month.values());
    private static final List<String> WEEKDAYS = names(DayOfWeek.values());
    private static final List<String> NUMBERS =
            List.of("zero one two three four five six seven eight nine ten eleven twelve".split(" "));

    /** As in the northern hemisphere, three months each from March on. An answer gives only the season's name and its year. */
    private static final List<String> SEASONS = List.of("spring", "summer", "autumn", "winter");

    private static final String YEAR = "(?<year>(?:1\\d|20)\\d\\d)";
    private static final String DAY = "(?<day>[12]\\d|3[01]|0?[1-9])(?:st|nd|rd|th)?";
    private static final String MONTH = MONTHS.stream()
            .map(name -> name + "|" + name.substring(0, 3))
            .collect(Collectors.joining("|", "(?<month>", "|sept)"));
    private static final String WEEKDAY = "(?:" + String.join("|", WEEKDAYS) + ")";
    private static final String WHICH = "(?<which>last|this past|this coming|this|next)";
    private static final String COUNT =
            "(?<count>\\d{1,3}|an?|(?:a )?(?:few|couple(?: of)?)|several|" + String.join("|", NUMBERS) + ")";
    private static final String UNIT = "(?<unit>day|weekend|week|month|year)";

    private static final Pattern LEAD = Pattern.compile(
            "(?i)\\b(as of|in|on|during|from|since|starting|beginning|effective|until|till|by|to|for|before|after|of|every)(?: on| in)? (?:the |early |late |mid[ -])?$");

    /** Every form has a digit, or one of these in it. Most sentences have neither, and trying each form on them is slow. */
    private static final List<String> SIGNS =
            List.of("day", "week", "month", "year", "tomorrow", "night", "this ", "last ", "next ");

    /** The longer forms first. */
    private static final List<Form> FORMS = List.of(
            new Form(YEAR + "-(?<month>0[1-9]|1[0-2])(?:-(?<day>\\d\\d)(?:T[\\d:.]+Z?)?)?", Dates::calendar),
            new Form(
                    "(?:" + WEEKDAY + ",? (?:the )?)?" + DAY + " (?:of )?" + MONTH + "(?:\\.?,? " + YEAR + ")?",
                    Dates::calendar),
            new Form("(?:" + WEEKDAY + ",? )?" + MONTH + "\\.? " + DAY + "(?:,? " + YEAR + ")?", Dates::calendar),
            new Form(MONTH + "\\.?,? (?:of )?" + YEAR + "(?<day>)", Dates::calendar),
            new Form("(?:the )?day before yesterday", (dates, found) -> relative(Days.of(dates.today.minusDays(2)))),
            new Form("(?:the )?day after tomorrow", (dates, found) -> relative(Days.of(dates.today.plusDays(2)))),
            new Form("yesterday|(?<!the )last night", (dates, found) -> relative(Days.of(dates.today.minusDays(1)))),
            new Form(
                    "today|tonight|this (?:morning|afternoon|evening)",
                    (dates, found) -> relative(Days.of(dates.today))),
            new Form("tomorrow", (dates, found) -> relative(Days.of(dates.today.plusDays(1)))),
            new Form(COUNT + " " + UNIT + "s? (?:ago|back)", (dates, found) -> dates.counted(found, -1)),
            new Form(
                    "in " + COUNT + " " + UNIT + "s?",
                    (dates, found) -> dates.tense == Tense.FUTURE ? dates.counted(found, 1) : null),
            new Form(
                    "(?<!the )" + WHICH + " " + UNIT,
                    (dates, found) -> relative(dates.shifted(group(found, "unit"), step(found)))),
            new Form(
                    "(?<!the )" + WHICH + " (?<name>" + WEEKDAY + "|mon|tues?|wed|thu(?:rs)?|fri)",
                    (dates, found) -> relative(dates.weekday(found, dates.way(found)))),
            new Form("(?<!the )" + WHICH + " " + MONTH, Dates::namedMonth),
            new Form("(?<!the )" + WHICH + " (?<name>fall|" + String.join("|", SEASONS) + ")", Dates::season),
            new Form(
                    "(?<name>" + WEEKDAY + ")",
                    (dates, found) -> new Meaning(
                            DateMention.Kind.WEEKDAY, dates.weekday(found, dates.tense == Tense.PAST ? -1 : 1))),
            // Alone, such a word may be a verb or a person, and such a number anything: "may", "June", "2019".
            new Form(
                    "(?<month>" + String.join("|", MONTHS) + ")(?<day>)(?<year>)",
                    (dates, found) -> dates.lead(found).matches("|to|for|by|of") ? null : dates.calendar(found)),
            new Form(
                    YEAR,
                    (dates, found) -> dates.lead(found).isEmpty()
                            ? null
                            : new Meaning(DateMention.Kind.ABSOLUTE, Days.ofYear(Integer.parseInt(found.group())))));

    private record Meaning(DateMention.Kind kind, Days days) {}

    /** @param meaning gives null if the words are no date after all */
    private record Form(Pattern words, BiFunction<Dates, Matcher, @Nullable Meaning> meaning) {
        Form(String words, BiFunction<Dates, Matcher, @Nullable Meaning> meaning) {
            this(
                    Pattern.compile(
                            "(?<!\\w|\\w[./]|(?<!mid)-)(?:" + words + ")(?!\\w|[-/:.,]\\d|['’]s)",
                            Pattern.CASE_INSENSITIVE),
                    meaning);
        }
    }

    private final String text;
    private final LocalDate today;
    private final Tense tense;

    private Dates(String text, LocalDate today, Tense tense) {
        this.text = text;
        this.today = today;
        this.tense = tense;
    }

    /** In the order of the text, which was said on a day. */
    public static List<DateMention> in(String text, LocalDate today) {
        return mayHaveOne(text) ? in(text, today, Tense.of(text)) : List.of();
    }

    /** The same for a text that looks a known way: "on Friday" is the last one in the past, and else the next. */
    public static List<DateMention> in(String text, LocalDate today, Tense tense) {
        Dates dates = new Dates(text, today, tense);
        List<DateMention> mentions = new ArrayList<>();
        for (Form form : FORMS) {
            for (Matcher found = form.words().matcher(text); found.find(); ) {
                int start = found.start();
                int end = found.end();
                Meaning meaning = mentions.stream().anyMatch(other -> other.overlaps(start, end))
                        ? null
                        : form.meaning().apply(dates, found);
                if (meaning != null) {
                    mentions.add(new DateMention(start, end, dates.lead(found), meaning.kind(), meaning.days()));
                }
            }
        }
        mentions.sort(Comparator.comparingInt(DateMention::start));
        return mentions;
    }

    private static boolean mayHaveOne(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        return lower.chars().anyMatch(Character::isDigit)
                || SIGNS.stream().anyMatch(lower::contains)
                || MONTHS.stream().anyMatch(lower::contains);
    }

    private String lead(Matcher found) {
        Matcher lead = LEAD.matcher(text)
                .region(Math.max(0, found.start() - 24), found.start())
                .useTransparentBounds(true);
        return lead.find() ? lead.group(1).toLowerCase(Locale.ROOT) : "";
    }

    private @Nullable Meaning calendar(Matcher found) {
        int month = number(group(found, "month"), MONTHS);
        String day = group(found, "day");
        String year = group(found, "year");
        if (!day.isEmpty()
                && (Integer.parseInt(day) < 1
                        || Integer.parseInt(day) > Month.of(month).maxLength())) {
            return null;
        }
        IntFunction<Days> within = number -> day.isEmpty()
                ? Days.of(YearMonth.of(number, month))
                : Days.of(MonthDay.of(month, Integer.parseInt(day)).atYear(number));
        return year.isEmpty()
                ? new Meaning(
                        DateMention.Kind.YEARLESS,
                        nearest(
                                within,
                                tense == Tense.PAST && !lead(found).matches("to|for|until|till")
                                        ? -1
                                        : tense == Tense.FUTURE ? 1 : 0,
                                true))
                : new Meaning(DateMention.Kind.ABSOLUTE, within.apply(Integer.parseInt(year)));
    }

    private Meaning namedMonth(Matcher found) {
        int month = number(group(found, "month"), MONTHS);
        return relative(nearest(year -> Days.of(YearMonth.of(year, month)), step(found), step(found) == 0));
    }

    private Meaning season(Matcher found) {
        String name = group(found, "name");
        int month = 3 * number(name.replace("fall", "autumn"), SEASONS);
        IntFunction<Days> within = year -> new Days(
                LocalDate.of(year, month, 1), LocalDate.of(year, month, 1).plusMonths(3), name + " " + year);
        return relative(nearest(within, step(found), step(found) == 0));
    }

    /** Of what comes round each year, the last one, the next one or, for the way 0, whichever is nearer. */
    private Days nearest(IntFunction<Days> within, int way, boolean mayBeNow) {
        Days now = Days.of(today);
        return IntStream.rangeClosed(today.getYear() - 2, today.getYear() + 1)
                .mapToObj(within)
                .filter(days ->
                        days.overlaps(now) ? mayBeNow : way * days.start().compareTo(today) >= 0)
                .min(Comparator.comparingLong(days -> Math.max(days.daysUntil(now), now.daysUntil(days))))
                .orElseThrow();
    }

    private Days weekday(Matcher found, int way) {
        DayOfWeek day = DayOfWeek.of(number(group(found, "name"), WEEKDAYS));
        boolean mayBeToday = !found.group().matches("(?i)(?:last|next|this past|this coming) .*");
        LocalDate from = mayBeToday ? today : today.plusDays(way);
        return Days.withWeekday(
                from.with(way < 0 ? TemporalAdjusters.previousOrSame(day) : TemporalAdjusters.nextOrSame(day)));
    }

    private Meaning counted(Matcher found, int way) {
        String count = group(found, "count");
        String unit = group(found, "unit");
        if (count.matches(".*(?:few|couple|several).*")) {
            Days one = shifted(unit, 2 * way);
            Days other = shifted(unit, 5 * way);
            return relative(new Days(
                    (way < 0 ? other : one).start(),
                    (way < 0 ? one : other).end(),
                    beside(count + " " + unit + "s", way)));
        }
        return relative(shifted(
                unit,
                way
                        * (count.matches("an?")
                                ? 1
                                : NUMBERS.contains(count) ? NUMBERS.indexOf(count) : Integer.parseInt(count))));
    }

    /** The day, weekend, week, month or year that is so many from this one. */
    private Days shifted(String unit, int steps) {
        LocalDate monday = today.with(DayOfWeek.MONDAY).plusWeeks(steps);
        int count = Math.abs(steps);
        String words = count < 2
                ? "the " + unit
                : (count < NUMBERS.size() ? NUMBERS.get(count) : Integer.toString(count)) + " " + unit + "s";
        return switch (unit) {
            case "day" -> Days.of(today.plusDays(steps));
            case "month" -> Days.of(YearMonth.from(today).plusMonths(steps));
            case "year" -> Days.ofYear(today.getYear() + steps);
            case "week" -> new Days(monday, monday.plusWeeks(1), beside(words, steps));
            default ->
                steps == 0 && tense == Tense.PAST && today.isBefore(monday.plusDays(5))
                        ? shifted(unit, -1)
                        : new Days(
                                monday.plusDays(5),
                                monday.plusWeeks(1),
                                steps == 0
                                        ? "the weekend of "
                                                + Days.of(monday.plusDays(5)).text()
                                        : beside(words, steps));
        };
    }

    private String beside(String words, int way) {
        return words
                + (way < 0 ? " before " : way > 0 ? " after " : " of ")
                + Days.of(today).text();
    }

    private int way(Matcher found) {
        return step(found) != 0 ? step(found) : tense == Tense.PAST ? -1 : 1;
    }

    private static int step(Matcher found) {
        return switch (group(found, "which")) {
            case "last", "this past" -> -1;
            case "next" -> 1;
            default -> 0;
        };
    }

    private static Meaning relative(Days days) {
        return new Meaning(DateMention.Kind.RELATIVE, days);
    }

    /** From 1, of the name that starts so; or the number that is written. */
    private static int number(String start, List<String> names) {
        return IntStream.rangeClosed(1, names.size())
                .filter(number -> names.get(number - 1).startsWith(start))
                .findFirst()
                .orElseGet(() -> Integer.parseInt(start));
    }

    private static String group(Matcher found, String name) {
        return Objects.requireNonNullElse(found.group(name), "").toLowerCase(Locale.ROOT);
    }

    private static List<String> names(Enum<?>[] values) {
        return Stream.of(values)
                .map(value -> value.name().toLowerCase(Locale.ROOT))
                .toList();
    }
}

package dev.engram.machine.internal.program;

import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.facts.Word;
import dev.engram.machine.internal.time.DateMention;
import dev.engram.machine.internal.time.Dates;
import dev.engram.machine.internal.time.Tense;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Compares dates and amounts as sentences give them, with other words around them. */
final class Amounts {
    private static final Pattern NUMBER = Pattern.compile(
            "(?i)([-−](?<!\\w.))?(\\d{1,3}(?:,\\d{3})+|\\d+)(\\.\\d+)? ?(k\\b|thousand|million|billion)? ?(\\p{L}+|%)?");
    private static final Pattern CURRENCY = Pattern.compile("\\p{Sc}");
    private static final List<String> WORDS =
            List.of("zero one two three four five six seven eight nine ten eleven twelve".split(" ", -1));
    private static final Map<String, Double> FACTORS =
            Map.of("k", 1e3, "thousand", 1e3, "million", 1e6, "billion", 1e9);
    /** A date without a year is read as of this day, so that two of them can be compared. */
    private static final LocalDate ANY_DAY = LocalDate.of(2000, 12, 31);

    private record Amount(double size, String unit) {}

    private Amounts() {}

    /** Negative if the first is less or earlier. It is 0 if they are equal, overlap, have different units or cannot be read. */
    static int compare(String one, String other) {
        DateMention first = date(one);
        DateMention second = date(other);
        if (first != null && second != null) {
            return first.kind() != second.kind() || first.days().overlaps(second.days())
                    ? 0
                    : first.days().start().compareTo(second.days().start());
        }
        Amount own = amount(one);
        Amount theirs = amount(other);
        boolean areAlike = own != null
                && theirs != null
                && (own.unit().equals(theirs.unit())
                        || own.unit().isEmpty()
                        || theirs.unit().isEmpty());
        return own == null || theirs == null || !areAlike || hasMonth(first) || hasMonth(second)
                ? 0
                : Double.compare(own.size(), theirs.size());
    }

    private static boolean hasMonth(@Nullable DateMention date) {
        return date != null && date.end() - date.start() > "2000".length();
    }

    /** A bare year is one only after a preposition. */
    private static @Nullable DateMention date(String words) {
        return Dates.in("in " + words, ANY_DAY, Tense.PAST).stream()
                .filter(date -> date.kind() != DateMention.Kind.WEEKDAY)
                .findFirst()
                .orElse(null);
    }

    private static @Nullable Amount amount(String words) {
        Matcher number = NUMBER.matcher(words);
        if (!number.find()) {
            List<String> all = Word.keys(Word.split(words));
            return all.size() > 2
                            || all.isEmpty()
                            || !WORDS.contains(all.get(0))
                            || words.matches(".* (?:hundred|thousand|.illion|dozen)")
                    ? null
                    : new Amount(WORDS.indexOf(all.get(0)), all.size() == 1 ? "" : Terms.stem(all.get(1)));
        }
        double size =
                Double.parseDouble(number.group(2).replace(",", "") + Objects.requireNonNullElse(number.group(3), ""))
                        * (number.group(1) == null ? 1 : -1)
                        * FACTORS.getOrDefault(
                                Objects.requireNonNullElse(number.group(4), "").toLowerCase(Locale.ROOT), 1.0);
        String unit = CURRENCY.matcher(words)
                .results()
                .map(MatchResult::group)
                .findFirst()
                .orElse(Objects.requireNonNullElse(number.group(5), ""));
        return new Amount(size, Terms.stem(unit.toLowerCase(Locale.ROOT)));
    }
}

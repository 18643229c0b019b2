package dev.engram.machine.internal.cells;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An answer about a table, as it is compared with another: as text, and also as a number or a date if it is one. This
 * is how WikiTableQuestions is scored.
 *
 * @param number NaN if it is none
 */
public record Denotation(
        String text, double number, @Nullable Day day) {
    public static final double TOLERANCE = 1e-6;

    private static final Pattern TRAILER =
            Pattern.compile("(?:(?<!^)\\[[^\\]\\[]*]|\\[\\d+]|[•♦†‡*#+]|(?<!^) \\([^)]*\\))$");
    private static final Pattern QUOTED = Pattern.compile("^\"([^\"]*)\"$");
    private static final Pattern SPACES = Pattern.compile("\\s+");
    private static final Pattern PLAIN = Pattern.compile("[-+−]?\\p{Sc}?[\\d.,]*\\d ?[%\\p{Sc}]?");
    private static final Pattern WITH_UNIT = Pattern.compile("([-+−]?\\p{Sc}?[\\d.,]*\\d) \\p{L}+");

    public static Denotation of(String answer) {
        boolean isNumber = PLAIN.matcher(answer).matches() && Numbers.isWhole(answer);
        Day day = Day.whole(answer);
        return new Denotation(
                normalised(answer),
                isNumber ? Numbers.find(answer, 0) : Double.NaN,
                day == null || day.month() == 0 ? null : day);
    }

    /** An expected answer may name its unit, as "33 years" does. */
    public static Denotation expected(String answer) {
        Denotation plain = of(answer);
        Matcher unit = WITH_UNIT.matcher(answer);
        return plain.day == null && unit.matches() && Numbers.isWhole(unit.group(1))
                ? new Denotation(plain.text, Numbers.find(answer, 0), null)
                : plain;
    }

    public boolean matches(Denotation other) {
        return text.equals(other.text)
                || Math.abs(number - other.number) < TOLERANCE
                || (day != null && day.equals(other.day));
    }

    /** Whether two lists are as long, without their repeats, and each expected answer is given. */
    public static boolean agree(List<Denotation> expected, List<Denotation> given) {
        return distinct(expected).size() == distinct(given).size()
                && expected.stream().allMatch(answer -> given.stream().anyMatch(answer::matches));
    }

    public static List<Denotation> distinct(List<Denotation> answers) {
        Set<Object> seen = new HashSet<>();
        return answers.stream().filter(answer -> seen.add(answer.identity())).toList();
    }

    /** Equal for answers that are repeats of each other. */
    public Object identity() {
        return Double.isNaN(number) ? Objects.requireNonNullElse(day, text) : number;
    }

    private static String normalised(String answer) {
        String text = Spelling.withoutAccents(answer)
                .replaceAll("[‘’´`]", "'")
                .replaceAll("[“”]", "\"")
                .replaceAll("[‐‑‒–—−]", "-");
        for (String before = ""; !text.equals(before); ) {
            before = text;
            text = QUOTED.matcher(TRAILER.matcher(text.strip()).replaceFirst(""))
                    .replaceFirst("$1");
        }
        String bare = text.endsWith(".") ? text.substring(0, text.length() - 1) : text;
        return SPACES.matcher(bare).replaceAll(" ").toLowerCase(Locale.ROOT).strip();
    }
}

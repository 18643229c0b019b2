package dev.engram.query.client;

import dev.engram.index.InvalidInputException;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Ages as users write them: a whole number and a unit, as in 30d. */
public final class Ages {
    private static final Pattern FORM = Pattern.compile("(\\d{1,10})([dhms])");
    private static final String UNITS = "dhms";
    private static final List<Long> SECONDS = List.of(86_400L, 3600L, 60L, 1L);

    private Ages() {}

    public static Duration read(String text) {
        Matcher age = FORM.matcher(text.strip());
        if (!age.matches()) {
            throw new InvalidInputException(
                    "An age is a whole number of days, hours, minutes or seconds: 30d, 12h, 5m or 90s.");
        }
        return Duration.ofSeconds(Long.parseLong(age.group(1)) * SECONDS.get(UNITS.indexOf(age.group(2))));
    }

    /** In the greatest unit that is exact. */
    public static String write(Duration age) {
        long unit = SECONDS.stream()
                .filter(seconds -> age.toSeconds() % seconds == 0)
                .findFirst()
                .orElseThrow();
        return Long.toString(age.toSeconds() / unit) + UNITS.charAt(SECONDS.indexOf(unit));
    }
}

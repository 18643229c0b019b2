package dev.engram.index;

import dev.engram.index.internal.Internal;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Times as users write them, and as the store keeps them: in microseconds since the epoch. */
public final class Times {
    private static final Pattern NUMBER = Pattern.compile("-?(\\d{1,18})(\\.\\d{1,9})?");

    /** A year, a month or a day. Without hyphens, only its century tells it from other numbers. */
    private static final List<Pattern> DATES = List.of(
            Pattern.compile("(\\d{4})(?:-(\\d\\d)(?:-(\\d\\d))?)?"),
            Pattern.compile("((?:1[89]|2[01])\\d\\d)(\\d\\d)(\\d\\d)?"));

    /** Such as 202603010900, which as milliseconds would be in 1976, and with its seconds in 2612. */
    private static final Pattern WITHOUT_ZONE =
            Pattern.compile("(19|20)\\d\\d(0[1-9]|1[0-2])(0[1-9]|[12]\\d|3[01])([01]\\d|2[0-3])([0-5]\\d){1,2}");

    /** As seconds, nine and ten digits are the years 1973 to 2286. As milliseconds they would be early 1970. */
    private static final int FEWEST_DIGITS = 9;

    private static final int MOST_DIGITS_OF_SECONDS = 10;

    /** No way of writing a date is so short. */
    private static final int MOST_DIGITS_OF_A_COUNTER = 3;

    /** RFC 3339, and also the zones +0100 and +01 and the compact 20260301T090000Z that many programs write. */
    private static final DateTimeFormatter DATE_AND_TIME = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendOptional(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
            .appendPattern("[uuuuMMdd'T'HHmmss][XXX][X]")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private static final Instant EARLIEST = Instant.parse("0000-01-01T00:00:00Z");
    private static final Instant LATEST = Instant.parse("9999-12-31T23:59:59.999999Z");

    private Times() {}

    /**
     * Reads RFC 3339; a date, a month or a year, as its first moment in UTC; or seconds or milliseconds since the epoch.
     *
     * @throws InvalidInputException for anything else, including a time of day without a zone, and a number that may
     *     be a date in another notation, such as a spreadsheet's count of days
     */
    public static Instant parse(String text) {
        String time = text.strip();
        try {
            return checked(read(time));
        } catch (DateTimeException e) {
            throw new InvalidInputException("\"" + (time.length() > 60 ? time.substring(0, 60) + "…" : time)
                    + "\" is not a time; write it with a zone as 2026-03-01T09:00:00Z, as 2026-03-01, 2026-03 or 2026,"
                    + " or in epoch seconds or milliseconds");
        }
    }

    private static Instant read(String time) {
        for (Pattern form : DATES) {
            Matcher date = form.matcher(time);
            if (date.matches()) {
                return LocalDate.of(part(date, 1), part(date, 2), part(date, 3))
                        .atStartOfDay(ZoneOffset.UTC)
                        .toInstant();
            }
        }
        Matcher number = NUMBER.matcher(time);
        if (!number.matches()) {
            return OffsetDateTime.parse(time.replace(' ', 'T'), DATE_AND_TIME).toInstant();
        }
        BigDecimal amount = new BigDecimal(time);
        int digits = number.group(1).length();
        if ((digits > MOST_DIGITS_OF_A_COUNTER && digits < FEWEST_DIGITS)
                || WITHOUT_ZONE.matcher(time).matches()) {
            throw new DateTimeException("not counted from the epoch");
        }
        BigDecimal seconds =
                digits >= FEWEST_DIGITS && digits <= MOST_DIGITS_OF_SECONDS ? amount : amount.movePointLeft(3);
        return Instant.ofEpochSecond(
                seconds.longValue(),
                seconds.remainder(BigDecimal.ONE).movePointRight(9).longValue());
    }

    private static int part(Matcher date, int group) {
        return date.group(group) == null ? 1 : Integer.parseInt(date.group(group));
    }

    public static long micros(Instant time) {
        checked(time);
        return time.getEpochSecond() * 1_000_000 + time.getNano() / 1000;
    }

    /** In UTC. */
    @Internal
    public static LocalDate dayOf(long micros) {
        return LocalDate.ofInstant(ofMicros(micros), ZoneOffset.UTC);
    }

    public static Instant ofMicros(long micros) {
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    }

    @Internal
    public static Instant checked(Instant time) {
        if (time.isBefore(EARLIEST) || time.isAfter(LATEST)) {
            throw new InvalidInputException("the time " + time + " is outside the years 0 to 9999");
        }
        return time;
    }
}

package dev.engram.index.internal.facts;

import dev.engram.index.InvalidInputException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Pattern;

/** Times as users write them, and as the store keeps them: in microseconds since the epoch. */
public final class Times {
    private static final Pattern MILLISECONDS = Pattern.compile("-?\\d{1,18}");

    /** As seconds these are the years from 2001 on, and as milliseconds some weeks of 1970. */
    private static final Pattern SECONDS = Pattern.compile("[1-9]\\d{9}");
    /** RFC 3339, and also the zones +0100 and +01 that many programs write. */
    private static final DateTimeFormatter DATE_AND_TIME = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
            .appendPattern("[XXX][X]")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private static final Instant EARLIEST = Instant.parse("0000-01-01T00:00:00Z");
    private static final Instant LATEST = Instant.parse("9999-12-31T23:59:59.999999Z");

    private Times() {}

    /**
     * Reads RFC 3339, a date (its first moment in UTC) or milliseconds since the epoch.
     *
     * @throws InvalidInputException for anything else, including a time of day without a zone, and a number that looks
     *     like seconds
     */
    public static Instant parse(String text) {
        String time = text.strip();
        if (SECONDS.matcher(time).matches()) {
            throw new InvalidInputException(time + " looks like seconds since the epoch; write milliseconds, " + time
                    + "000, or a time such as 2026-03-01T09:00:00Z");
        }
        try {
            if (MILLISECONDS.matcher(time).matches()) {
                return checked(Instant.ofEpochMilli(Long.parseLong(time)));
            }
            return checked(
                    time.length() <= "2026-03-01".length()
                            ? LocalDate.parse(time).atStartOfDay(ZoneOffset.UTC).toInstant()
                            : OffsetDateTime.parse(time.replace(' ', 'T'), DATE_AND_TIME)
                                    .toInstant());
        } catch (DateTimeException e) {
            throw new InvalidInputException("\"" + (time.length() > 60 ? time.substring(0, 60) + "…" : time)
                    + "\" is not a time; write it with a zone as 2026-03-01T09:00:00Z, as the date 2026-03-01,"
                    + " or in epoch milliseconds");
        }
    }

    public static long micros(Instant time) {
        checked(time);
        return time.getEpochSecond() * 1_000_000 + time.getNano() / 1000;
    }

    public static Instant ofMicros(long micros) {
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    }

    public static Instant checked(Instant time) {
        if (time.isBefore(EARLIEST) || time.isAfter(LATEST)) {
            throw new InvalidInputException("the time " + time + " is outside the years 0 to 9999");
        }
        return time;
    }
}

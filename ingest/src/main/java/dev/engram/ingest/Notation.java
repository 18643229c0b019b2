package dev.engram.ingest;

import dev.engram.index.InvalidInputException;
import dev.engram.index.internal.Internal;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How to read the columns of a table that do not show it themselves. A column that does is read as it shows.
 *
 * @param dates for a column of dates such as 03/04/2025; without it they stay text
 * @param decimal for a column of numbers such as 1,234
 */
public record Notation(@Nullable Dates dates, @Nullable Decimal decimal) {
    /** Leaves it to the columns. One that can be read in two ways is reported to {@link IngestListener#doubt}. */
    public static final Notation UNSTATED = new Notation(null, null);

    /** The order of day, month and year. */
    public enum Dates {
        /** 03/04/2025 is in April. */
        DMY,
        /** 03/04/2025 is in March. */
        MDY
    }

    /** The mark before a number's fraction. */
    public enum Decimal {
        /** 1,234 is more than a thousand. */
        POINT,
        /** 1,234 is less than two. */
        COMMA
    }

    /** From words such as "dmy" and "comma", either of which may be missing. */
    @Internal
    public static Notation parse(@Nullable String dates, @Nullable String decimal) {
        return new Notation(
                dates == null ? null : choice(Dates.values(), dates, "\"dates\" must be dmy or mdy"),
                decimal == null ? null : choice(Decimal.values(), decimal, "\"decimal\" must be point or comma"));
    }

    private static <T extends Enum<T>> T choice(T[] choices, String word, String complaint) {
        return Stream.of(choices)
                .filter(choice -> choice.name().equalsIgnoreCase(word))
                .findFirst()
                .orElseThrow(() -> new InvalidInputException(complaint));
    }
}

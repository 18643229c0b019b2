package dev.engram.machine.internal.time;

import java.util.Set;

/**
 * The words of a text that name a time, and the days that they stand for.
 *
 * @param start the index of their first {@code char}
 * @param lead the preposition before them in lower case, such as "on" or "as of"; or empty
 */
public record DateMention(int start, int end, String lead, Kind kind, Days days) {
    private static final Set<String> BEGINNINGS =
            Set.of("from", "since", "starting", "beginning", "effective", "as of");
    private static final Set<String> PLACINGS = Set.of("in", "on", "during");

    public enum Kind {
        /** It has its year. */
        ABSOLUTE,
        /** A month, or a day of one, which comes round every year. */
        YEARLESS,
        /** A weekday alone. */
        WEEKDAY,
        /** Such as "yesterday", "last Friday" or "two years ago". */
        RELATIVE
    }

    /** Whether something is said to be so from then on. */
    public boolean begins() {
        return BEGINNINGS.contains(lead);
    }

    /** Whether it says when something happens or is so, and is no limit or target, as in "until June" and "moved to Friday". */
    public boolean places() {
        return begins() || PLACINGS.contains(lead) || (lead.isEmpty() && kind == Kind.RELATIVE);
    }

    public boolean overlaps(int from, int to) {
        return start < to && from < end;
    }
}

package dev.engram.machine.internal.time;

/**
 * The words of a text that name a time, and the days that they stand for.
 *
 * @param start the index of their first {@code char}
 * @param lead the preposition before them in lower case, such as "on" or "as of"; or empty
 */
public record DateMention(int start, int end, String lead, Kind kind, Days days) {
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
        return lead.matches("from|since|starting|beginning|effective|as of");
    }

    /** Whether it says when something happens or is so, and is no limit or target, as in "until June" and "moved to Friday". */
    public boolean places() {
        return begins() || lead.matches("in|on|during") || (lead.isEmpty() && kind == Kind.RELATIVE);
    }

    public boolean overlaps(int from, int to) {
        return start < to && from < end;
    }
}

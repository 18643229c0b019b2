package dev.engram.machine.internal.search;

import dev.engram.index.internal.passages.Cues;
import dev.engram.machine.internal.time.DateMention;
import dev.engram.machine.internal.time.Dates;
import dev.engram.machine.internal.time.Tense;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** The {@linkplain Cues cues} of the years, months and days that a question names. */
record NamedDates(List<String> periods, List<String> days) {
    /** Only the calendar's own dates count, so that a search gives the same on any day. This one's year has a 29 February. */
    private static final LocalDate ANY_DAY = LocalDate.of(2000, 7, 1);

    static NamedDates in(String question) {
        NamedDates cues = new NamedDates(new ArrayList<>(), new ArrayList<>());
        for (DateMention date : Dates.in(question, ANY_DAY, Tense.PRESENT)) {
            boolean hasYear = date.kind() == DateMention.Kind.ABSOLUTE;
            LocalDate start = date.days().start();
            if (hasYear || date.kind() == DateMention.Kind.YEARLESS) {
                cues.periods()
                        .add(
                                date.days().length() > 31
                                        ? Cues.year(start.getYear())
                                        : Cues.month(hasYear ? start.getYear() : null, start.getMonthValue()));
                if (date.days().length() == 1) {
                    cues.days().add(Cues.day(start.getMonthValue(), start.getDayOfMonth()));
                }
            }
        }
        return cues;
    }
}

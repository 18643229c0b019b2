package dev.engram.index.internal.passages;

import dev.engram.index.Times;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Terms for who said a passage, and when in UTC. No word has such a term. */
public final class Cues {
    private Cues() {}

    /** For the term of a word of the speaker's name. */
    public static String speaker(String term) {
        return "@" + term;
    }

    public static String year(int year) {
        return "#y" + year;
    }

    /** Of any year, if none is given. */
    public static String month(@Nullable Integer year, int month) {
        return "#m" + (year == null ? "" : year + "-") + month;
    }

    public static String day(int month, int day) {
        return "#d" + month + "-" + day;
    }

    public static List<String> ofTime(long micros) {
        LocalDate date = Times.dayOf(micros);
        int month = date.getMonthValue();
        return List.of(
                year(date.getYear()),
                month(null, month),
                month(date.getYear(), month),
                day(month, date.getDayOfMonth()));
    }
}

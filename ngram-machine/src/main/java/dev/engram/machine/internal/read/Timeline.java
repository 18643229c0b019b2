package dev.engram.machine.internal.read;

import dev.engram.index.internal.facts.Excerpt;
import dev.engram.machine.internal.time.DateMention;
import dev.engram.machine.internal.time.Days;
import dev.engram.machine.internal.time.Tense;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** Places sentences in time for one question: by the dates that they state, and else by when they were said. */
final class Timeline {
    /** In days. Whoever says what is so may be this far behind, so a change that is dated within it and told later is still news. */
    private static final int STALE = 31;

    private final Question question;
    private final Days today;

    Timeline(Question question, LocalDate today) {
        this.question = question;
        this.today = Days.of(today);
    }

    /** Whether one sentence is later news than another. */
    boolean follows(Line later, Line earlier) {
        boolean saidLater = Excerpt.OLDEST_FIRST.compare(later.excerpt(), earlier.excerpt()) > 0;
        Days one = start(later);
        Days other = start(earlier);
        if (one != null && other != null) {
            return one.overlaps(other) ? saidLater : other.start().isBefore(one.start());
        }
        if (later.excerpt()
                .citation()
                .document()
                .equals(earlier.excerpt().citation().document())) {
            return saidLater;
        }
        return saidLater ? !precedes(later, earlier) : precedes(earlier, later) && !later.equals(earlier);
    }

    /** Whether what a sentence says came before what one that was said earlier does. At most one of them has a date. */
    private boolean precedes(Line second, Line first) {
        Days recalled = start(second);
        Days announced = start(first);
        return recalled != null
                ? recalled.daysUntil(Days.of(first.day())) > STALE
                : announced != null && announced.start().isAfter(second.day());
    }

    /** Whether what a sentence says has come about by the time that is asked about. Until then it replaces nothing. */
    boolean isDue(Line line) {
        DateMention date = date(line);
        Days period = question.period();
        if (period != null) {
            return !(date == null ? line.day() : date.days().start()).isAfter(period.start());
        }
        return date == null
                || question.tense() == Tense.FUTURE
                || !date.days().start().isAfter(today.start())
                || (!date.begins() && line.tense() == Tense.PAST);
    }

    /** Whether its time rules a sentence out: it says what is so only after the time that is asked about. */
    boolean rulesOut(Line line) {
        DateMention date = date(line);
        Days period = question.period();
        if (period == null) {
            return date != null && date.begins() && !isDue(line);
        }
        boolean isLater = date == null
                ? period.daysUntil(Days.of(line.day())) >= 0 && isNews(line)
                : period.daysUntil(date.days()) >= 0;
        return isLater && !question.isPeriodIn(line.scene().text());
    }

    /** Whether what a sentence says had not come about by the end of the time that is asked about. */
    boolean isTooLate(Line line) {
        Days period = question.period();
        return period == null ? !isDue(line) : period.daysUntil(time(line)) >= 0;
    }

    /** What is said in the present is so from then on. The time of a page, though, may only be that of its reading. */
    private static boolean isNews(Line line) {
        return line.tense() != Tense.PAST && line.excerpt().source().title() == null;
    }

    /** The question as it is put to a sentence: without its period, if the sentence's time is what speaks for that. */
    String wording(Line line) {
        Days period = question.period();
        return period != null && !question.isPeriodIn(line.scene().text()) && period.daysUntil(time(line)) <= STALE
                ? question.timeless()
                : question.text();
    }

    /** The same for yes or no, where the date may be the very point: "founded in 1957" does not affirm "founded in 1975". */
    String wordingToCheck(Line line) {
        Days period = question.period();
        return period != null && date(line) != null && !time(line).overlaps(period) ? question.text() : wording(line);
    }

    /** Adds how a sentence's time lies to the question's period. */
    void describe(Line line, Signals signals) {
        Days period = question.period();
        if (period != null && !question.isPeriodIn(line.scene().text())) {
            Days time = time(line);
            signals.set(Signal.IN_PERIOD, time.overlaps(period));
            boolean isEvent = line.tense() == Tense.PAST && date(line) == null;
            signals.set(Signal.BEFORE_PERIOD, isEvent ? Math.log1p(Math.max(0, time.daysUntil(period)) / 7.0) : 0);
            signals.set(Signal.AFTER_PERIOD, Math.min(3, Math.log1p(Math.max(0, period.daysUntil(time)) / 7.0)));
        }
    }

    private Days time(Line line) {
        return line.dates().stream()
                .filter(DateMention::places)
                .map(DateMention::days)
                .findFirst()
                .orElse(Days.of(line.day()));
    }

    /** The days from which a sentence says that something is so. A date that lay ahead may only say which event is meant. */
    private @Nullable Days start(Line line) {
        DateMention date = date(line);
        return date != null
                        && (date.begins()
                                || date.days().start().isBefore(line.day())
                                || date.kind() == DateMention.Kind.ABSOLUTE)
                ? date.days()
                : null;
    }

    /** For a question that asks when, a date is the very value, and not the time of the news. */
    private @Nullable DateMention date(Line line) {
        return question.asksWhen() || line.ownTerms().contains("now")
                ? null
                : line.dates().stream()
                        .filter(date -> date.places()
                                && (date.kind() != DateMention.Kind.WEEKDAY
                                        || date.begins()
                                        || line.tense() == Tense.PAST))
                        .findFirst()
                        .orElse(null);
    }
}

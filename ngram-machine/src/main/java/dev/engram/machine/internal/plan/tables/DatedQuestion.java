package dev.engram.machine.internal.plan.tables;

import dev.engram.index.Order;
import dev.engram.index.Times;
import dev.engram.machine.internal.program.Operand;
import dev.engram.machine.internal.program.Program;
import dev.engram.machine.internal.program.Step;
import dev.engram.machine.internal.time.DateMention;
import dev.engram.machine.internal.time.Dates;
import dev.engram.machine.internal.time.Tense;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A question about entities, apart from the time that it asks about: "What was its status on 4 December?"
 *
 * @param time the last moment of that time, if it names one
 */
public record DatedQuestion(String timeless, @Nullable Instant time) {
    private static final Pattern LEAD =
            Pattern.compile("(?i)(?:\\b(?:as (?:of|at)|on|in|(?:at|by) the end of|at|by) )?(?:the )?$");

    public static DatedQuestion of(String question, Order now) {
        LocalDate today = now.equals(Order.END) ? LocalDate.now(ZoneOffset.UTC) : Times.dayOf(now.time());
        for (DateMention date : Dates.in(question, today, Tense.PAST)) {
            String before = question.substring(0, date.start());
            String kept = LEAD.matcher(before).replaceFirst("");
            // The digits of a key, such as INV-2024, are no year.
            boolean standsAlone = (before.isEmpty() || before.endsWith(" "))
                    && !question.substring(date.end()).matches("[-_\\w].*");
            if (standsAlone
                    && (kept.length() < before.length()
                            || (date.lead().isEmpty() && date.kind() == DateMention.Kind.RELATIVE))) {
                return new DatedQuestion(
                        (kept.stripTrailing() + question.substring(date.end())).replaceFirst("^[, ]+", ""),
                        date.days()
                                .end()
                                .atStartOfDay(ZoneOffset.UTC)
                                .toInstant()
                                .minusNanos(1000));
            }
        }
        return new DatedQuestion(question, null);
    }

    /** The moment that it asks about. */
    public Order moment(Order now) {
        return time == null ? now : Collections.min(List.of(now, Order.asOf(time)));
    }

    /** The same steps, as of its time. */
    public Program program(List<Step> steps) {
        return new Program(
                time == null
                        ? steps
                        : Stream.concat(
                                        steps.stream(),
                                        Stream.of(new Step.AsOf(new Operand.Variable(steps.size() - 1), time)))
                                .toList());
    }
}

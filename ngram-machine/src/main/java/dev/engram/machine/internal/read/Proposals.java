package dev.engram.machine.internal.read;

import java.util.ArrayList;
import java.util.stream.Collectors;
import dev.engram.machine.internal.time.DateMention;
import dev.engram.machine.internal.time.Days;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import dev.engram.machine.internal.time.Tense;
import static java.util.Objects.requireNonNull;
/** Has the reader read passages for one question, and turns its choices into claims. */
final class Proposals {
    /** Margins are signals in units of so many logits, up to {@link #MOST_MARGIN} of them either way. */
    private static final double UNIT = 5;

    private static final double MOST_MARGIN = 3;

    private final Sources sources;
    private final Question question;
    private final Timeline timeline;
    private final Map<Scene, Spans> read = new HashMap<>();

    Proposals(Sources sources, Timeline timeline) {
        this.sources = sources;
        this.question = sources.question();
        this.timeline = timeline;
    }

    /** The best of each line of some passages. */
    List<Claim> in(List<Scene> scenes) {
        Map<Scene, String> unread = new HashMap<>();
        scenes.stream().filter(scene -> !read.containsKey(scene)).forEach(scene -> unread.put(scene, timeline.wording(scene.best(question))));
        read.putAll(List.copyOf(unread.entrySet()).parallelStream()
                .collect(Collectors.toMap(Map.Entry::getKey, scene -> new Spans(scene.getKey(), scene.getValue()))));
        List<Claim> claims = new ArrayList<>();
        for (Scene scene : scenes) {
            List<Spans.Span> all = scene.lines().stream().flatMap(line -> spans(line).stream()).toList();
            for (Line line : scene.lines()) {
                all.stream().filter(span -> span.line().equals(line)).findFirst().ifPresent(best -> claims.add(claim(best, all)));
            }
        }
        return claims;
    }

    /** The best few of one line. */
    List<Claim> in(Line line) {
        in(List.of(line.scene()));
        List<Spans.Span> all = spans(line);
        return all.stream().map(span -> claim(span, all)).toList();
    }

    /** The best first. To a question that asks when, a line's dates come before its other words, unless those are a time of day. */
    private List<Spans.Span> spans(Line line) {
        if (line.asks() || timeline.rulesOut(line) || !question.admits(line.terms())) {
            return List.of();
        }
        Spans spans = requireNonNull(read.get(line.scene()));
        List<Spans.Span> best = spans.best(line, line.equals(line.scene().best(question)), 3).stream()
                .filter(span -> question.echo(span.words()) < 1 || question.explains())
                .toList();
        if (!question.asksWhen() || line.dates().isEmpty() || (!best.isEmpty() && (date(best.get(0)).isPresent() || best.get(0).words().matches(".*\\d.*")))) {
            return best;
        }
        return line.dates().stream().flatMap(date -> spans.of(line, date.start(), date.end()).stream()).sorted(Spans.Span.BEST_FIRST).toList();
    }

    private Claim claim(Spans.Span span, List<Spans.Span> all) {
        Line line = span.line();
        Optional<DateMention> date = question.asksWhen() ? date(span) : Optional.empty();
        boolean isDayTold = question.asksWhen() && date.isEmpty() && line.scene().speakers().speaker() != null
                && question.tense() == Tense.PAST && span.margin() < 0;
        Claim claim = isDayTold
                ? new Claim(line, "", "by " + Days.of(line.day()).text())
                : new Claim(line, span.words(), question.explains() ? Explanation.around(line) : date.map(found -> resolved(found, span)).orElse(span.words()));
        double margin = Math.max(-MOST_MARGIN, Math.min(MOST_MARGIN, span.margin() / UNIT));
        double next = all.stream().filter(other -> !other.equals(span)).mapToDouble(Spans.Span::margin).max().orElse(Double.NEGATIVE_INFINITY);
        claim.signals()
                .set(Signal.READ, true)
                .set(Signal.MARGIN, margin)
                .set(Signal.CLEAR_MARGIN, Math.max(0, margin))
                .set(Signal.LEAD, Math.max(-MOST_MARGIN, Math.min(MOST_MARGIN, (span.margin() - next) / UNIT)))
                .set(Signal.DATE, date.isPresent())
                .set(Signal.DAY_TOLD, isDayTold)
                .set(Signal.EXPLANATION, question.explains())
                .set(Signal.SEARCH_LAG, Math.min(3, sources.lag(line.scene()) / 3));
        return claim;
    }

    private static Optional<DateMention> date(Spans.Span span) {
        return span.line().dates().stream().filter(date -> date.overlaps(span.start(), span.end())).findFirst();
    }

    /**
     * A date that has its year stays as it was said. So does a day without one that is asked about in the present, since it may come round
     * again, as a birthday does; and a day in a page, whose time may only be that of its reading.
     */
    private String resolved(DateMention date, Spans.Span span) {
        boolean resolves = switch (date.kind()) {
            case ABSOLUTE -> false;
            case RELATIVE -> true;
            case YEARLESS, WEEKDAY -> question.tense() == Tense.PAST && span.line().excerpt().setting().title() == null && !span.words().matches(".*\\d{4}.*");
        };
        String rest = span.line().text().substring(Math.min(date.end(), span.end()), span.end());
        return resolves ? date.days().text() + (rest.matches(" at \\d.*") ? rest : "") : span.words();
    }
}

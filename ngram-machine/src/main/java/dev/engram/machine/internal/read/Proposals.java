package dev.engram.machine.internal.read;

import static java.util.Objects.requireNonNull;

import dev.engram.machine.internal.networks.Backend;
import dev.engram.machine.internal.networks.ReaderNetwork;
import dev.engram.machine.internal.time.DateMention;
import dev.engram.machine.internal.time.Days;
import dev.engram.machine.internal.time.Tense;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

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
        read(scenes);
        List<Claim> claims = new ArrayList<>();
        for (Scene scene : scenes) {
            List<Spans.Span> all = scene.lines().stream()
                    .flatMap(line -> spans(line, words -> true).stream())
                    .toList();
            for (Line line : scene.lines()) {
                all.stream()
                        .filter(span -> span.line().equals(line))
                        .findFirst()
                        .ifPresent(best -> claims.add(claim(best, all)));
            }
        }
        return claims;
    }

    /** For each of some lines, read alone, the reader's choice. */
    List<Claim> apart(List<Line> lines) {
        List<Scene> apart = lines.stream().map(line -> line.scene().only(line)).toList();
        read(apart);
        List<Claim> chosen = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            for (Spans.Span span : spans(apart.get(i).lines().get(0), words -> true).stream()
                    .limit(1)
                    .toList()) {
                Claim claim = new Claim(lines.get(i), span.words(), span.words());
                claim.signals().set(Signal.MARGIN, units(span.margin()));
                chosen.add(claim);
            }
        }
        return chosen;
    }

    /** Those of a line's facts that are not the question's own words. */
    Stream<String> ends(Line line) {
        return line.excerpt().facts().stream()
                .filter(fact -> !fact.fact().ends())
                .flatMap(fact -> Stream.of(
                        fact.tuple().object().text(), fact.tuple().subject().text()))
                .filter(words -> question.echo(words) < 1)
                .distinct();
    }

    private static double units(double margin) {
        return Math.max(-MOST_MARGIN, Math.min(MOST_MARGIN, margin / UNIT));
    }

    private void read(List<Scene> scenes) {
        List<Scene> unread = scenes.stream()
                .distinct()
                .filter(scene -> !read.containsKey(scene))
                .toList();
        if (!unread.isEmpty()) {
            Iterator<List<ReaderNetwork.Piece>> pieces = ReaderNetwork.shared()
                    .read(unread.stream().map(this::task).toList(), Backend.current())
                    .iterator();
            unread.forEach(scene -> read.put(scene, new Spans(scene, pieces.next())));
        }
    }

    private ReaderNetwork.Task task(Scene scene) {
        return new ReaderNetwork.Task(
                scene.lines().stream()
                        .map(timeline::wording)
                        .min(Comparator.comparingInt(String::length))
                        .orElseThrow(),
                scene.text());
    }

    /** The best of one line other than a claim's answer, and then the ends of its facts: the reader is at a loss with news in other words. */
    List<Claim> beside(Claim claim, Line line) {
        in(List.of(line.scene()));
        List<Spans.Span> all = spans(line, words -> !claim.agreesWith(words));
        Stream<Spans.Span> ends = ends(line)
                .filter(words -> !all.isEmpty()
                        && line.text().contains(words)
                        && question.echo(words) == 0
                        && !claim.agreesWith(words))
                .flatMap(words -> requireNonNull(read.get(line.scene()))
                        .of(line, line.text().indexOf(words), line.text().indexOf(words) + words.length())
                        .stream())
                .sorted(Spans.Span.BEST_FIRST);
        return Stream.of(all.stream().limit(1), ends.limit(1), all.stream())
                .flatMap(spans -> spans)
                .distinct()
                .map(span -> claim(span, all))
                .toList();
    }

    /** The best first. To a question that asks when, a line's dates come before its other words, unless those are a time of day. */
    private List<Spans.Span> spans(Line line, Predicate<String> admitted) {
        if (line.asks() || timeline.rulesOut(line) || !question.admits(line.terms())) {
            return List.of();
        }
        Spans spans = requireNonNull(read.get(line.scene()));
        List<Spans.Span> best = spans.best(
                line,
                line.equals(line.scene().best(question)),
                admitted.and(words -> question.explains() || !question.isRestatedBy(words)),
                3);
        if (!question.asksWhen()
                || line.dates().isEmpty()
                || (!best.isEmpty()
                        && (date(best.get(0)).isPresent() || best.get(0).words().matches(".*\\d.*")))) {
            return best;
        }
        return line.dates().stream()
                .flatMap(date -> spans.of(line, date.start(), date.end()).stream())
                .filter(span -> admitted.test(span.words()))
                .sorted(Spans.Span.BEST_FIRST)
                .toList();
    }

    private Claim claim(Spans.Span span, List<Spans.Span> all) {
        Line line = span.line();
        Optional<DateMention> date = question.asksWhen() ? date(span) : Optional.empty();
        boolean isDayTold = question.asksWhen()
                && date.isEmpty()
                && question.names(line.scene().speakers().speaker())
                && question.tense() == Tense.PAST
                && line.tense() == Tense.PAST
                && span.margin() < 0;
        Claim claim = isDayTold
                ? new Claim(line, "", dayOf(line))
                : new Claim(
                        line,
                        span.words(),
                        question.explains()
                                ? Explanation.around(line)
                                : date.map(found -> resolved(found, span)).orElse(span.words()));
        double margin = isDayTold ? 0 : units(span.margin());
        boolean isPage = line.excerpt().source().speaker() == null
                && line.excerpt().source().title() != null;
        double next = all.stream()
                .filter(other -> !other.equals(span))
                .mapToDouble(Spans.Span::margin)
                .max()
                .orElse(Double.NEGATIVE_INFINITY);
        claim.signals()
                .set(Signal.READ, true)
                .set(Signal.MARGIN, margin)
                .set(Signal.PAGE, isPage)
                .set(Signal.PAGE_MARGIN, isPage ? margin : 0)
                .set(Signal.LEAD, units(span.margin() - next))
                .set(Signal.DATE, date.isPresent())
                .set(Signal.DAY_TOLD, isDayTold)
                .set(Signal.EXPLANATION, question.explains())
                .set(Signal.SEARCH_LAG, Math.min(3, sources.lag(line.scene()) / 3));
        return claim;
    }

    /** A sentence without a date goes on from the last one of its turn that has one. If none has, it happened by the day that it was told. */
    private static String dayOf(Line line) {
        List<Line> lines = line.scene().lines();
        return lines.subList(0, lines.indexOf(line)).stream()
                .flatMap(earlier -> earlier.dates().stream())
                .filter(date -> date.places() && !date.days().start().isAfter(line.day()))
                .reduce((earlier, later) -> later)
                .map(date -> date.days().text())
                .orElse("by " + Days.of(line.day()).text());
    }

    private static Optional<DateMention> date(Spans.Span span) {
        return span.line().dates().stream()
                .filter(date -> date.overlaps(span.start(), span.end()))
                .findFirst();
    }

    /**
     * A date that has its year stays as it was said. So does a day without one that is asked about in the present, since it may come round
     * again, as a birthday does; and a day in a page, whose time may only be that of its reading.
     */
    private String resolved(DateMention date, Spans.Span span) {
        boolean resolves = switch (date.kind()) {
            case ABSOLUTE -> false;
            case RELATIVE -> true;
            case YEARLESS, WEEKDAY ->
                question.tense() == Tense.PAST
                        && span.line().excerpt().source().title() == null
                        && !span.words().matches(".*\\d{4}.*");
        };
        String rest = span.line().text().substring(Math.min(date.end(), span.end()), span.end());
        return resolves ? date.days().text() + (rest.matches(" at \\d.*") ? rest : "") : span.words();
    }
}

package dev.engram.machine.internal.read;

import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.FactSource;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.index.internal.facts.Terms;
import dev.engram.machine.internal.time.Dates;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The {@code match} step for one question: the end of a stored fact whose rest has the question's words. */
final class MatchStep {
    /** Of one subject and relation, so many tuples are looked through for an ending. */
    private static final int TUPLES = 1000;

    private MatchStep() {}

    /** The best of each sentence of some passages, unless it has ended. */
    static List<Claim> claims(Sources sources, List<Scene> scenes, FactSource space, Order now) {
        Question question = sources.question();
        Timeline timeline = new Timeline(question, sources.today());
        List<Line> lines = scenes.stream()
                .flatMap(scene -> scene.lines().stream())
                .filter(line -> question.admits(line.terms()))
                .toList();
        List<Claim> claims = new ArrayList<>();
        for (Line line : lines) {
            line.excerpt().facts().stream()
                    .filter(fact -> !fact.fact().ends())
                    .flatMap(fact -> Stream.of(Direction.values())
                            .map(direction ->
                                    Map.entry(fact.tuple(), claim(question, line, fact.tuple(), direction, lines))))
                    .filter(entry -> entry.getValue().signals().get(Signal.FACT_SHARE) > 0
                            && question.echo(entry.getValue().words()) < 1)
                    .max(Comparator.comparingDouble(
                            entry -> fit(entry.getValue().signals())))
                    .filter(entry -> !hasEnded(entry.getKey(), line, lines, space, now) && !timeline.rulesOut(line))
                    .ifPresent(entry -> claims.add(entry.getValue()));
        }
        claims.forEach(claim -> claim.describe(question, sources, timeline));
        return claims;
    }

    /** For each sentence of some passages, the end of its one fact whose rest has all of the question. There are none if a sentence has several. */
    static List<Claim> stated(Sources sources, List<Scene> scenes) {
        Question question = sources.question();
        if (question.explains()
                || question.asksWhen()
                || question.period() != null
                || question.terms().size() < 2
                || !question.isSingular()) {
            return List.of();
        }
        Timeline timeline = new Timeline(question, sources.today());
        List<Claim> claims = new ArrayList<>();
        for (Line line :
                scenes.stream().flatMap(scene -> scene.lines().stream()).toList()) {
            List<String> ends = line.excerpt().facts().stream()
                    .filter(fact -> !fact.fact().ends())
                    .map(StoredFact::tuple)
                    .flatMap(tuple -> Stream.of(Direction.values())
                            .filter(direction -> rest(tuple, direction).containsAll(question.terms()))
                            .map(direction -> tuple.target(direction).text()))
                    .distinct()
                    .toList();
            if (ends.size() > 1) {
                return List.of();
            }
            ends.stream()
                    .filter(end -> !line.asks()
                            && !timeline.rulesOut(line)
                            && line.text().contains(end)
                            && question.echo(end) == 0)
                    .forEach(end -> claims.add(new Claim(line, end, end)));
        }
        claims.forEach(claim -> claim.signals().set(Signal.STATED, true));
        return claims;
    }

    /** The telling words of a fact, but for those of the end that a direction leads to. */
    private static Set<String> rest(Tuple tuple, Direction direction) {
        return Claim.telling(
                tuple.source(direction).text() + " " + tuple.relation().text());
    }

    private static double fit(Signals signals) {
        return signals.get(Signal.FACT_SHARE) - signals.get(Signal.ECHO) - signals.get(Signal.OTHER_KIND) / 4;
    }

    private static Claim claim(Question question, Line line, Tuple tuple, Direction direction, List<Line> lines) {
        List<String> relation = Terms.of(tuple.relation().text());
        Set<String> known = Claim.telling(tuple.source(direction).text());
        Set<String> rest = new HashSet<>(known);
        rest.addAll(relation);
        String answer = tuple.target(direction).text();
        Claim claim = new Claim(line, answer, answer);
        lines.stream()
                .filter(other ->
                        !other.excerpt().isGiven() && Excerpt.OLDEST_FIRST.compare(other.excerpt(), line.excerpt()) > 0)
                .filter(other -> Stream.of(known, Claim.telling(answer))
                        .anyMatch(end -> !end.isEmpty() && other.terms().containsAll(end)))
                .limit(2)
                .forEach(claim.doubts()::add);
        claim.signals()
                .set(Signal.MATCHED, true)
                .set(Signal.FACT_SHARE, question.share(rest))
                .set(Signal.RELATION, question.share(relation) > 0)
                .set(Signal.ECHO, question.echo(answer))
                .set(Signal.WHOLE_FACT, rest.containsAll(question.terms()))
                .set(
                        Signal.OTHER_KIND,
                        (question.asksWhen() || question.asksAmount())
                                != (Claim.hasNumber(answer)
                                        || !Dates.in(answer, line.day()).isEmpty()))
                .set(Signal.NEWER_SENTENCE, !claim.doubts().isEmpty());
        return claim;
    }

    /** By its own tuple's latest fact, wherever that stands; or by a newer ending between the same two symbols. */
    private static boolean hasEnded(Tuple tuple, Line line, List<Line> lines, FactSource space, Order now) {
        Stream<StoredFact> newer = lines.stream()
                .filter(other -> Excerpt.OLDEST_FIRST.compare(other.excerpt(), line.excerpt()) > 0)
                .flatMap(other -> other.excerpt().facts().stream())
                .filter(fact -> !Collections.disjoint(
                        Claim.telling(fact.tuple().relation().text()),
                        Claim.telling(tuple.relation().text())));
        return Stream.concat(
                        space
                                .latestOfEach(
                                        tuple.subject(), new Link(tuple.relation(), Direction.FORWARD), now, TUPLES)
                                .stream(),
                        newer)
                .anyMatch(fact -> fact.fact().ends() && ends(fact.tuple()).equals(ends(tuple)));
    }

    private static Set<Symbol> ends(Tuple tuple) {
        return new HashSet<>(List.of(tuple.subject(), tuple.object()));
    }
}

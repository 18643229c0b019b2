package dev.engram.machine.internal.read;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.Link;
import dev.engram.machine.internal.chains.Edge;
import dev.engram.machine.internal.chains.Neighbours;
import dev.engram.machine.internal.program.CutList;
import dev.engram.machine.internal.program.Finding;
import dev.engram.machine.internal.program.Value;
import dev.engram.machine.internal.questions.Kind;
import dev.engram.machine.internal.questions.Kinds;
import dev.engram.machine.internal.questions.RelationWording;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The {@code follow} step from one thing along one link. The facts propose, and the verifier decides what they mean and whether later
 * sentences have changed them. The reader is not run.
 */
final class FollowStep {
    /** So many facts are looked into. */
    private static final int MOST = 8;
    /** If no fact has the very relation, so many others are asked whether they mean it. */
    private static final int OTHER_LINKS = 4;

    private static final int SUCCESSORS = 3;
    /** Below this probability, a verdict is not looked into. */
    private static final double POSSIBLE = 0.1;

    private static final double CERTAIN = 0.9;
    /** The verifier often takes another member of a team for a handover. So a fact is then kept, but as no more than a guess. */
    private static final double CONTESTED = 0.45;

    private final Symbol from;
    private final Link link;
    private final Neighbours neighbours;
    private final Sources sources;
    private final Verifier verifier;
    private final Timeline timeline;
    private final Updates updates;
    private final List<Claim> claims = new ArrayList<>();
    private final Map<Claim, Edge> edges = new HashMap<>();
    private final Set<Claim> contested = new HashSet<>();
    private boolean isNoun;

    /** @param sources those of {@link #question} */
    FollowStep(Symbol from, Link link, Neighbours neighbours, Sources sources, Verifier verifier) {
        this.from = from;
        this.link = link;
        this.neighbours = neighbours;
        this.sources = sources;
        this.verifier = verifier;
        this.timeline = new Timeline(sources.question(), sources.today());
        this.updates = new Updates(sources, timeline, verifier);
    }

    /** The words by which the sentences are found that bear on a hop. */
    static String question(Symbol from, Link link) {
        return "What is " + from.text() + " "
                + RelationWording.spelledOut(link.relation().text()) + "?";
    }

    List<Value> values() {
        List<Edge> stated = neighbours.along(from, link, MOST + 1);
        if (stated.isEmpty()) {
            proposeByMeaning();
        } else {
            isNoun = stated.stream().anyMatch(FollowStep::hasNoun);
            stated.stream().limit(MOST).forEach(this::propose);
            judge(claims);
        }
        claims.removeIf(claim -> timeline.rulesOut(claim.line()) || claim.line().isOpen());
        for (int i = 0; i < Math.min(claims.size(), 2 * MOST); i++) {
            update(claims.get(i));
        }
        List<Value> values = claims.stream()
                .limit(2 * MOST)
                .filter(claim -> !claim.isOver() && claim.verdict().affirms() >= POSSIBLE)
                .sorted(Comparator.comparing(Claim::excerpt, Excerpt.OLDEST_FIRST)
                        .reversed())
                .map(this::value)
                .toList();
        return stated.size() > MOST || claims.size() > 2 * MOST ? CutList.of(values) : values;
    }

    /** After {@link #values}, the sentences of the facts that are over. */
    Stream<Excerpt> undone() {
        return claims.stream().filter(Claim::isOver).map(Claim::excerpt);
    }

    /** What later sentences have made of one fact. */
    Fate fate(Edge edge) {
        isNoun = hasNoun(edge);
        propose(edge);
        judge(claims);
        Claim claim = claims.get(0);
        update(claim);
        Excerpt by = claim.doubts().isEmpty()
                ? null
                : claim.doubts().get(claim.doubts().size() - 1).excerpt();
        return new Fate(claim.isOver() && by != null, contested.contains(claim), by);
    }

    private void propose(Edge edge) {
        Claim claim = new Claim(
                sources.line(edge.excerpt()),
                edge.target().text(),
                edge.target().text());
        claims.add(claim);
        edges.put(claim, edge);
    }

    /** Nothing shows whether the wanted relation is a noun, so it is tried as both. */
    private void proposeByMeaning() {
        neighbours.links(from, RelationWording.of(link.relation().text()).words(), OTHER_LINKS).stream()
                .flatMap(other -> neighbours.along(from, other, 2).stream())
                .forEach(this::propose);
        double[] affirmed = new double[2];
        for (int form = 0; form < affirmed.length; form++) {
            isNoun = form == 1;
            judge(claims);
            affirmed[form] = claims.stream()
                    .mapToDouble(claim -> claim.verdict().affirms())
                    .max()
                    .orElse(0);
        }
        isNoun = affirmed[1] > affirmed[0];
        judge(claims);
        claims.removeIf(claim -> claim.verdict().affirms() < CERTAIN);
    }

    private void judge(List<Claim> some) {
        List<Claim> doubtful = some.stream().filter(claim -> !isGiven(claim)).toList();
        Iterator<Verdict> verdicts = verifier.judge(doubtful.stream()
                        .map(claim -> new Verifier.Pair(claim.line().premise(sources.question()), statement(claim)))
                        .toList())
                .iterator();
        some.forEach(claim -> claim.judged(isGiven(claim) ? new Verdict(1, 0, 0, 0) : verdicts.next()));
    }

    private boolean isGiven(Claim claim) {
        Edge edge = edges.get(claim);
        return edge != null && edge.excerpt().isGiven() && edge.link().equals(link);
    }

    /** A later sentence that does not name the thing, or has a place for a person, must affirm another value to replace a fact. */
    private void update(Claim claim) {
        List<Updates.Update> later = new ArrayList<>();
        Map<Line, Claim> successors = new HashMap<>();
        for (Updates.Update update : updates.after(claim.line(), claim.words(), statement(claim))) {
            boolean isAboutIt = !Collections.disjoint(update.line().terms(), Claim.telling(from.text()));
            if (isHandover(update, claim)) {
                contested.add(claim);
                claim.doubts().add(update.line());
            }
            if (neighbours.isAboutAnother(update.line().excerpt(), from, link)) {
                continue;
            }
            Verdict verdict = update.verdict();
            Optional<Claim> next = verdict.opposes() + verdict.adds() < POSSIBLE || !timeline.isDue(update.line())
                    ? Optional.empty()
                    : successor(claim, update.line());
            double succeeds = next.map(other -> other.verdict().affirms()).orElse(0.0);
            boolean isAlike = next.map(other -> isPerson(other.answer()) == isPerson(claim.answer()))
                    .orElse(true);
            // The next hop's sentence names this one's value too, and that is no sign of a change.
            if (!isAboutIt && succeeds < 0.5 && verdict.denies() < 0.5) {
                continue;
            }
            later.add(new Updates.Update(
                    update.line(),
                    new Verdict(
                            verdict.affirms(),
                            verdict.denies(),
                            verdict.replaces() * (isAboutIt && isAlike ? 1 : succeeds),
                            verdict.adds())));
            next.ifPresent(other -> {
                successors.put(update.line(), other);
                if (!claims.contains(other)
                        && (succeeds >= 0.5 || (isAboutIt && isAlike && verdict.replaces() >= 0.5))) {
                    other.judged(new Verdict(Math.max(succeeds, verdict.replaces()), 0, 0, 0));
                    claims.add(other);
                }
            });
        }
        updates.weigh(claim, later, Verdict::opposes, Verdict::affirms)
                .map(update -> successors.get(update.line()))
                .ifPresent(next -> {
                    double excludes = updates.excludes(claim, statement(next));
                    claim.signals()
                            .set(Signal.SUCCESSOR, next.verdict().affirms())
                            .set(Signal.NO_ROOM, next.verdict().affirms() * excludes);
                });
    }

    /** The end of one of a later line's facts that best takes a claim's place. */
    private Optional<Claim> successor(Claim claim, Line line) {
        Optional<Claim> known = claims.stream()
                .filter(other -> other.excerpt().equals(line.excerpt()))
                .findFirst();
        if (known.isPresent()) {
            return known;
        }
        List<Claim> ends =
                others(line, claim).map(end -> new Claim(line, end, end)).toList();
        judge(ends);
        return ends.stream().max(Comparator.comparingDouble(end -> end.verdict().affirms()));
    }

    /** Whether a later sentence seems to give a claim's value to another thing: "Ben took over Kiosk". Saying the same of that thing is not enough. */
    private boolean isHandover(Updates.Update update, Claim claim) {
        Line line = update.line();
        return update.verdict().replaces() >= CERTAIN
                && timeline.isDue(line)
                && line.terms().containsAll(Claim.telling(claim.words()))
                && (line.ownTerms().contains("now") || !neighbours.isAboutAnother(line.excerpt(), from, link))
                && verifier
                        .judge(others(line, claim)
                                .filter(holder -> isPerson(holder) == isPerson(from.text()))
                                .map(holder -> new Verifier.Pair(line.asNews(), statement(holder, claim.words())))
                                .toList())
                        .stream()
                        .anyMatch(verdict -> verdict.affirms() > 0.5);
    }

    private static boolean isPerson(String name) {
        return Kinds.ofName(Symbol.of(name)).of(Kind.PERSON) > 0.5;
    }

    /** The first ends of a line's facts that are neither the thing nor a claim's value. */
    private Stream<String> others(Line line, Claim claim) {
        Claim own = new Claim(line, from.text(), from.text());
        return line.excerpt().facts().stream()
                .filter(fact -> !fact.fact().ends())
                .flatMap(fact -> Stream.of(
                        fact.tuple().object().text(), fact.tuple().subject().text()))
                .distinct()
                .filter(end -> !claim.agreesWith(end)
                        && !own.agreesWith(sources.aliases().renamed(end))
                        && !Claim.telling(end).isEmpty())
                .limit(SUCCESSORS);
    }

    private String statement(Claim claim) {
        return statement(from.text(), claim.words());
    }

    private String statement(String thing, String value) {
        boolean isForward = link.direction() == Direction.FORWARD;
        String relation = RelationWording.spelledOut(link.relation().text());
        return (isForward ? thing : value) + (isNoun ? "'s " + relation + " is " : " " + relation + " ")
                + (isForward ? value : thing) + ".";
    }

    private static boolean hasNoun(Edge edge) {
        String relation = Pattern.quote(edge.link().relation().text());
        return Pattern.compile(
                                "(?i)(?:^|\\b(?:the|an?|my|our|his|her|its|their|as|is|now)|['’]s|s['’]) ?(?:new |current )?"
                                        + relation + "(?<!ed|ing| \\w\\w)\\b|\\b" + relation + "(?::| of\\b| is\\b)")
                        .matcher(edge.excerpt().wording())
                        .find()
                && !edge.link().relation().key().matches("\\w+s(?<!ss)(?: .*)?|.* (?:for|with|from|under|over)");
    }

    private Value value(Claim claim) {
        Edge edge = edges.get(claim);
        double confidence = Math.sqrt(claim.verdict().affirms())
                * (1 - Confidence.shipped().isOver(claim.signals()))
                * (contested.contains(claim) ? CONTESTED : 1);
        Value value = Value.found(
                Symbol.of(claim.answer()),
                edge == null ? claim.fact() : edge.fact(),
                new Finding(claim.excerpt(), isGiven(claim) ? 1 : confidence, claim.doubtful()));
        Value alias = edge == null ? null : edge.alias();
        return alias == null ? sources.aliases().vouched(value, claim.excerpt()) : value.supportedBy(alias);
    }
}

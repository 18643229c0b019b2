package dev.engram.machine.internal.read;

import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.SpaceView;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.machine.internal.chains.Edge;
import dev.engram.machine.internal.chains.Neighbours;
import dev.engram.machine.internal.chains.Walk;
import dev.engram.machine.internal.program.CutList;
import dev.engram.machine.internal.program.Finding;
import dev.engram.machine.internal.program.Prose;
import dev.engram.machine.internal.program.Truth;
import dev.engram.machine.internal.program.Value;
import dev.engram.machine.internal.questions.Decomposition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The steps that read prose, over one space. It keeps what they share, so it serves one thread. */
public final class ProseSteps implements Prose {
    /** From this confidence on, an answer stands beside the best one. */
    public static final double SURE = 0.5;

    /** The best passages may be read up to so many characters in all, but at least and at most so many. */
    private static final int CHARACTERS = 1500;

    private static final int FEWEST = 3;
    private static final int MOST = 8;

    /** Up to so many pairs of passages are read for a question that needs two, if they score at most so much less than the best. */
    private static final int PAIRS = 3;

    private static final double PAIR_LAG = 0.5;

    /** From this chance on, an answer counts as one of several. */
    private static final double ANOTHER = 0.2;

    private final SpaceView space;
    private final Verifier verifier = new Verifier();
    private final Map<Key, Sources> found = new HashMap<>();
    private final Map<Key, ReadStep> readings = new HashMap<>();

    private final Map<Key, Optional<ReadStep>> settlings = new HashMap<>();
    private final Map<Key, CollectStep> listings = new HashMap<>();

    private final Map<Order, Neighbours> neighbours = new HashMap<>();
    private final Map<Crossing, List<Value>> followed = new HashMap<>();

    private final Set<Excerpt> undone = new HashSet<>();

    private record Key(String question, Order now) {}

    private record Crossing(Symbol from, Link link, Order now) {}

    public ProseSteps(SpaceView space) {
        this.space = space;
    }

    @Override
    public List<Value> match(String question, Order now) {
        Sources sources = sources(question, now);
        return Stream.concat(
                        answers(settled(question, now).map(ReadStep::claims).orElseGet(() -> matched(question, now)))
                                .stream()
                                .limit(1)
                                .map(claim -> value(sources, claim)),
                        first(sources).stream()
                                .map(scene -> Value.lead(
                                        scene.best(sources.question()).excerpt())))
                .toList();
    }

    @Override
    public List<Value> read(List<Value> values, String question, Order now) {
        Sources sources = sources(question, now);
        List<Scene> first = first(sources);
        Map<Excerpt, Value> origins = new LinkedHashMap<>();
        values.forEach(value -> source(value).ifPresent(excerpt -> origins.putIfAbsent(excerpt, value)));
        List<Scene> scenes = origins.keySet().stream()
                .limit(Sources.MOST)
                .map(excerpt -> sources.line(excerpt).scene())
                .distinct()
                .toList();
        boolean isSearched = values.stream().anyMatch(Value::isLead) && first.containsAll(scenes);
        ReadStep reading = isSearched ? reading(question, now) : new ReadStep(sources, verifier);
        if (!isSearched) {
            reading.read(scenes);
        }

        List<Value> answers = new ArrayList<>();
        for (Claim claim : answers(reading.claims())) {
            Value origin = origins.get(claim.excerpt());
            Value basis = origin == null ? null : origin.basis();
            answers.add(
                    basis == null
                            ? value(sources, claim)
                            : value(sources, claim).restingOn(basis));
        }
        return origins.size() > Sources.MOST || reading.wasCut() ? CutList.of(answers) : answers;
    }

    @Override
    public List<Value> collect(String question, Order now) {
        Sources sources = sources(question, now);
        CollectStep listing = listing(question, now);
        List<Value> members = answers(listing.claims()).stream()
                .filter(claim -> claim.confidence() >= SURE)
                .map(claim -> value(sources, claim))
                .toList();
        return listing.wasCut() ? CutList.of(members) : members;
    }

    @Override
    public List<Value> check(String question, Order now) {
        Sources sources = sources(question, now);
        return List.of(answers(checked(question, now)).stream()
                .findFirst()
                .map(claim -> (claim.signals().get(Signal.YES) > 0 ? Truth.YES : Truth.NO)
                        .because(List.of(value(sources, claim))))
                .orElse(Truth.UNKNOWN.because(List.of())));
    }

    @Override
    public List<Value> bridge(String question, Order now) {
        Sources sources = sources(question, now);
        return answers(bridged(question, now)).stream()
                .limit(1)
                .map(claim -> claim.line().scene().lines().stream()
                        .filter(line ->
                                !line.excerpt().source().equals(claim.excerpt().source()))
                        .max(Comparator.comparingDouble(
                                line -> sources.question().share(line.ownTerms())))
                        .map(line -> Value.found(Symbol.of(""), null, new Finding(line.excerpt(), 1, List.of())))
                        .map(other -> value(sources, claim).restingOn(other))
                        .orElse(value(sources, claim)))
                .toList();
    }

    @Override
    public List<Value> follow(Symbol from, Link link, Order now) {
        return followed.computeIfAbsent(new Crossing(from, link, now), key -> {
            FollowStep following = new FollowStep(
                    from, link, neighbours(now), sources(FollowStep.question(from, link), now), verifier);
            List<Value> values = following.values();
            following.undone().forEach(undone::add);
            return values;
        });
    }

    /** Whether a fact of a sentence still holds, as {@code follow} would judge from one of its ends. */
    public Fate fate(StoredFact fact, Direction direction, Order now) {
        Symbol from = fact.tuple().source(direction);
        Link link = new Link(fact.tuple().relation(), direction);
        return new FollowStep(from, link, neighbours(now), sources(FollowStep.question(from, link), now), verifier)
                .fate(new Edge(link, fact, space.excerpt(fact), null, false));
    }

    /** Whether an answer rests on a sentence whose fact {@code follow} has found to be over. */
    public boolean isUndone(Value answer) {
        return answer.grounds().stream()
                .flatMap(ground -> Stream.ofNullable(ground.finding()))
                .anyMatch(finding -> undone.contains(finding.excerpt()));
    }

    /** The search for a question's chain of facts, under some weights of their traits. */
    public Walk walk(Decomposition question, Order now, Map<String, Double> weights) {
        return new Walk(neighbours(now), (from, link) -> follow(from, link, now), question, weights);
    }

    /** All that {@code bridge} weighs. */
    public List<Claim> bridged(String question, Order now) {
        Sources sources = sources(question, now);
        ReadStep reading = new ReadStep(sources, verifier);
        reading.read(sources.pairs(PAIRS).stream()
                .filter(pair -> sources.lag(pair) <= PAIR_LAG)
                .toList());
        reading.claims().forEach(claim -> claim.signals().set(Signal.BRIDGED, true));
        return reading.claims();
    }

    /** All that {@code match} weighs. */
    public List<Claim> matched(String question, Order now) {
        Sources sources = sources(question, now);
        return MatchStep.claims(sources, first(sources), space, now);
    }

    /** All that {@code read} weighs after {@code match}, whether or not it still holds. */
    public List<Claim> proposed(String question, Order now) {
        return reading(question, now).claims();
    }

    /** All that {@code collect} weighs. */
    public List<Claim> listed(String question, Order now) {
        return listing(question, now).claims();
    }

    /** All that {@code check} weighs. */
    public List<Claim> checked(String question, Order now) {
        return new CheckStep(sources(question, now), verifier).claims();
    }

    /** Whether {@code match} is sure of a question's one answer, so that {@code read} would add nothing. */
    public boolean isSettled(String question, Order now) {
        return settled(question, now).isPresent();
    }

    /** Whether some words are an answer to a question, or once were. */
    public boolean wasAnswer(String words, String question, Order now) {
        ReadStep reading = new ReadStep(sources(question, now), verifier);
        reading.read(first(sources(question, now)));
        return reading.claims().stream()
                .anyMatch(claim -> claim.agreesWith(words) && claim.verdict().affirms() >= SURE);
    }

    /** Whether the reader sees several answers to a question in one sentence, or several that are not over. */
    public boolean hasSeveral(String question, Order now) {
        List<Claim> seen = proposed(question, now).stream()
                .filter(claim -> claim.signals().get(Signal.MARGIN) > 0
                        && claim.answers() >= ANOTHER
                        && claim.signals().get(Signal.EXPLANATION) == 0
                        && claim.signals().get(Signal.DATE) == 0)
                .toList();
        List<Claim> holding = seen.stream()
                .filter(claim -> !claim.isOver() && claim.verdict().affirms() > SURE)
                .toList();
        return seen.stream().anyMatch(claim -> claim.words().matches("(?:\\S+ ){1,8}(?:and|or)(?: \\S+){1,4}"))
                || holding.stream()
                        .anyMatch(claim -> !claim.agreesWith(holding.get(0).answer()));
    }

    /** Whether something was an answer to a question, and is over. */
    public boolean hasChanged(String question, Order now) {
        return listed(question, now).stream()
                .anyMatch(claim -> claim.isOver() && Confidence.shipped().answers(claim.signals()) >= SURE);
    }

    public boolean findsOnlyGivenFacts(String question, Order now) {
        return first(sources(question, now)).stream()
                .allMatch(scene -> scene.lines().get(0).excerpt().isGiven());
    }

    private Sources sources(String question, Order now) {
        return found.computeIfAbsent(
                new Key(question, now),
                key -> new Sources(space.passages(), neighbours(now).names(), question, now));
    }

    public Neighbours neighbours(Order now) {
        return neighbours.computeIfAbsent(now, moment -> new Neighbours(space, moment));
    }

    /** The reading of the facts alone, if they settle a question. */
    private Optional<ReadStep> settled(String question, Order now) {
        return settlings.computeIfAbsent(new Key(question, now), key -> {
            Sources sources = sources(question, now);
            ReadStep reading = new ReadStep(sources, verifier);
            return reading.settle(MatchStep.stated(sources, first(sources))) ? Optional.of(reading) : Optional.empty();
        });
    }

    private ReadStep reading(String question, Order now) {
        return settled(question, now).orElseGet(() -> skimmed(question, now));
    }

    private ReadStep skimmed(String question, Order now) {
        return readings.computeIfAbsent(new Key(question, now), key -> {
            Sources sources = sources(question, now);
            ReadStep reading = new ReadStep(sources, verifier);
            reading.skim(first(sources));
            return reading;
        });
    }

    private static List<Scene> first(Sources sources) {
        List<Scene> best = sources.found().limit(MOST).toList();
        int count = 0;
        for (int length = 0; count < best.size(); count++) {
            length += best.get(count).text().length();
            if (count >= FEWEST && length > CHARACTERS) {
                break;
            }
        }
        return best.subList(0, count);
    }

    private CollectStep listing(String question, Order now) {
        return listings.computeIfAbsent(
                new Key(question, now), key -> new CollectStep(sources(question, now), verifier));
    }

    /** The surest that is not over, and then the other sure ones, each once. What is over is not taken from an older sentence either. The day by which
     * something was told is no second answer. */
    private static List<Claim> answers(List<Claim> claims) {
        List<Claim> answers = new ArrayList<>();
        List<Claim> over = claims.stream().filter(Claim::isOver).toList();
        claims.stream()
                .filter(claim -> over.stream()
                        .noneMatch(other -> other.equals(claim)
                                || (other.agreesWith(claim.answer())
                                        && claim.confidence() < SURE
                                        && other.verdict().affirms()
                                                > claim.verdict().affirms())))
                .sorted(Comparator.comparingDouble(Claim::confidence).reversed())
                .filter(claim -> answers.isEmpty()
                        || (claim.confidence() >= SURE
                                && claim.signals().get(Signal.DAY_TOLD) == 0
                                && answers.stream().noneMatch(other -> other.agreesWith(claim.answer()))))
                .forEachOrdered(answers::add);
        return answers;
    }

    /** The sentence that a value was found in, or that gave the last fact on the way to it. */
    private Optional<Excerpt> source(Value value) {
        return Optional.ofNullable(value.finding())
                .map(Finding::excerpt)
                .or(() -> Optional.ofNullable(value.fact()).map(space::excerpt));
    }

    private static Value value(Sources sources, Claim claim) {
        Symbol symbol = Symbol.of(claim.answer().replaceAll("\\s+", " ").strip());
        Finding finding = new Finding(claim.excerpt(), claim.confidence(), claim.doubtful());
        return sources.aliases().vouched(Value.found(symbol, claim.fact(), finding), claim.excerpt());
    }
}

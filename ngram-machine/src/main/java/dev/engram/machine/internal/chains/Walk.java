package dev.engram.machine.internal.chains;

import static java.util.Objects.requireNonNull;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.Terms;
import dev.engram.machine.internal.encode.prose.Range;
import dev.engram.machine.internal.networks.Lazy;
import dev.engram.machine.internal.networks.NamedWeights;
import dev.engram.machine.internal.program.Value;
import dev.engram.machine.internal.questions.Cue;
import dev.engram.machine.internal.questions.Decomposition;
import dev.engram.machine.internal.questions.Kinds;
import dev.engram.machine.internal.time.Dates;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A beam search for one question's chain. Only the store's own links are offered to it, so every chain is a program that finds something.
 * Whether a fact still holds is costly to decide, and so is decided only along the best chain, until that is one which holds throughout.
 */
public final class Walk {
    private static final int HOPS = 4;
    private static final int STARTS = 3;
    private static final int BEAM = 6;
    private static final int LINKS = 12;
    private static final int TARGETS = 3;
    /** For so many hops at most, it is decided what holds. */
    private static final int DECIDED = 10;
    /** A chain goes on only while this much of a word is left to meet, and while it has fewer unasked hops. */
    private static final double LEAST_LEFT = 0.1;

    private static final double MOST_UNASKED = 1.8;
    /** A chain with lower odds is not looked into. */
    private static final double LEAST_ODDS = 0.2;

    private static final Pattern CAPITALS =
            Pattern.compile("(?<=[ \"“])\\p{Lu}[\\p{L}\\p{N}-]*(?: \\p{Lu}[\\p{L}\\p{N}-]*)*");
    private static final Pattern NARROWS = Pattern.compile(
            "(?i)\\b(?:not|never|\\w+n['’]t|first|last|next|former\\w*|previous\\w*|originally|old|earl\\w+|used to|before|after|ex)\\b");
    /** What is left of the chance of a chain that is so. */
    private static final double GUESS = 0.4;

    private static final Lazy<Map<String, Double>> SHIPPED =
            new Lazy<>(() -> NamedWeights.read(Walk.class, "traits.properties"));

    private record Crossing(Symbol from, Link link) {}

    /** A chain, and the chance that its end answers the question. */
    public record Found(Chain chain, double chance) {}

    private final Neighbours neighbours;
    private final BiFunction<Symbol, Link, List<Value>> holding;
    private final double[] weights;
    private final String question;
    private final List<Cue> cues;
    private final Kinds wanted;
    private final List<String> focus;
    private final Map<Symbol, List<Link>> links = new HashMap<>();
    private final Map<Crossing, List<Hop>> hops = new HashMap<>();
    private final Set<Crossing> decided = new HashSet<>();

    /**
     * A walk for one question.
     *
     * @param holding what {@code follow} gives
     * @param weights by the names of the traits
     */
    public Walk(
            Neighbours neighbours,
            BiFunction<Symbol, Link, List<Value>> holding,
            Decomposition question,
            Map<String, Double> weights) {
        this.neighbours = neighbours;
        this.holding = holding;
        this.weights = Trait.ALL.stream()
                .mapToDouble(trait -> requireNonNull(weights.get(trait.name())))
                .toArray();
        this.question = question.text();
        this.cues = question.cues();
        this.wanted = question.wanted();
        this.focus = question.focus().stream().toList();
    }

    public static Map<String, Double> shipped() {
        return SHIPPED.get();
    }

    /** Empty if the best has fewer than so many hops. Each chain's score is its log odds against there being none. */
    public Optional<Found> best(int fewestHops) {
        List<Chain> chains = chains(fewestHops);
        double all = 1 + chains.stream().mapToDouble(this::odds).sum();
        return chains.stream()
                .findFirst()
                .filter(best ->
                        best.hops().size() >= fewestHops && undecided(best).isEmpty())
                .map(best -> new Found(
                        best,
                        chains.stream()
                                        .filter(chain -> chain.end().equals(best.end()))
                                        .mapToDouble(this::odds)
                                        .sum()
                                / all
                                * (passesOver(best) ? GUESS : 1)));
    }

    /** All that it weighed, the best first. */
    public List<Chain> chains() {
        return chains(1);
    }

    private List<Chain> chains(int fewestHops) {
        List<Chain> starts = starts();
        while (true) {
            List<Chain> chains = search(starts);
            Optional<Hop> open = chains.stream()
                    .findFirst()
                    .filter(best -> best.hops().size() >= fewestHops
                            && (passesOver(best) ? GUESS : 1) * odds(best) >= LEAST_ODDS)
                    .flatMap(this::undecided);
            if (open.isEmpty() || decided.size() == DECIDED) {
                return chains;
            }
            decide(open.get());
        }
    }

    /** Whether the question narrows what it means by a name, a date or such a word as "first" or "not", which the chain's sentences lack. Or
     * whether it goes unasked from a person to a person: where Ana's manager lives is not where Ana does. */
    private boolean passesOver(Chain chain) {
        Set<String> told = chain.hops().stream()
                .flatMap(hop -> Terms.of(hop.edge.excerpt().wording()).stream())
                .collect(Collectors.toSet());
        Stream<String> dates =
                Dates.in(question, LocalDate.EPOCH).stream().map(date -> question.substring(date.start(), date.end()));
        return chain.get(Trait.UNMET_NAMES) > 0.5
                || chain.get(Trait.UNASKED_ALIKE) > 0.4
                || Stream.concat(dates, NARROWS.matcher(question).results().map(MatchResult::group))
                        .anyMatch(words -> !told.containsAll(Terms.of(words)));
    }

    private List<Chain> search(List<Chain> starts) {
        List<Chain> all = new ArrayList<>();
        List<Chain> beam = starts;
        for (int depth = 0; depth < HOPS; depth++) {
            List<Chain> longer = beam.stream()
                    .flatMap(chain -> from(chain.end())
                            .filter(hop -> !chain.hasPassed(hop))
                            .map(chain::then))
                    .toList();
            all.addAll(longer);
            beam = longer.stream()
                    .filter(chain -> chain.get(Trait.UNASKED) < MOST_UNASKED
                            && chain.get(Trait.WORST_UNMET) + chain.get(Trait.UNMET_OTHER) >= LEAST_LEFT)
                    .sorted(Comparator.comparingDouble(chain -> -score(chain, false)))
                    .limit(BEAM)
                    .toList();
        }
        Set<String> asked = Set.copyOf(Terms.of(question));
        return all.stream()
                .filter(chain -> !asked.containsAll(Terms.of(chain.end().text())))
                .sorted(Comparator.comparingDouble(chain -> -score(chain, true)))
                .toList();
    }

    /** A name that no fact has may be the short form of one. A word that names a relation is no name. */
    private List<Chain> starts() {
        Names names = neighbours.names();
        List<Range> known = names.in(question);
        Stream<Range> others = Stream.concat(
                        CAPITALS.matcher(question).results().map(name -> new Range(name.start(), name.end())),
                        cues.stream()
                                .map(cue ->
                                        new Range(cue.word().start(), cue.word().end()))
                                .filter(word -> word.of(question).matches("\\p{Ll}.*")))
                .filter(name ->
                        known.stream().noneMatch(other -> other.start() <= name.start() && name.end() <= other.end()));
        return Stream.concat(
                        known.stream(),
                        others.filter(name -> telling(name) < 0.5
                                && !names.implied(Symbol.of(name.of(question))).isEmpty()))
                .sorted(Comparator.comparingDouble(
                        name -> telling(name) - (name.of(question).matches(".*[\\p{Lu}\\d].*") ? 1 : 0)))
                .limit(STARTS)
                .map(name -> new Chain(new Chain.Start(question, cues, wanted, focus, name), List.of()))
                .toList();
    }

    private double telling(Range name) {
        return cues.stream()
                .filter(cue ->
                        name.overlaps(new Range(cue.word().start(), cue.word().end())))
                .mapToDouble(Cue::telling)
                .min()
                .orElse(0);
    }

    private Stream<Hop> from(Symbol thing) {
        List<String> words = cues.stream().map(cue -> cue.word().symbol().key()).toList();
        return links.computeIfAbsent(thing, unknown -> neighbours.links(thing, words, LINKS)).stream()
                .flatMap(link -> hops.computeIfAbsent(new Crossing(thing, link), this::stated).stream());
    }

    private List<Hop> stated(Crossing crossing) {
        List<Edge> edges = neighbours.along(crossing.from(), crossing.link(), TARGETS);
        return edges.stream()
                .map(edge -> new Hop(
                        cues,
                        crossing.from(),
                        edge,
                        edge.target(),
                        edge.excerpt(),
                        edge.excerpt().equals(edges.get(0).excerpt()),
                        1))
                .toList();
    }

    private Optional<Hop> undecided(Chain chain) {
        return chain.hops().stream()
                .filter(hop -> !decided.contains(new Crossing(hop.from, hop.edge.link())))
                .findFirst();
    }

    private void decide(Hop hop) {
        Crossing crossing = new Crossing(hop.from, hop.edge.link());
        List<Hop> held = new ArrayList<>();
        for (Value value : holding.apply(crossing.from(), crossing.link())) {
            Edge edge = requireNonNull(hops.get(crossing)).stream()
                    .filter(stated -> stated.to.equals(value.symbol()))
                    .findFirst()
                    .orElse(hop)
                    .edge;
            held.add(new Hop(
                    cues,
                    hop.from,
                    edge,
                    value.symbol(),
                    requireNonNull(value.finding()).excerpt(),
                    held.isEmpty(),
                    value.confidence()));
        }
        hops.put(crossing, held);
        decided.add(crossing);
    }

    private double odds(Chain chain) {
        return Math.exp(score(chain, true));
    }

    private double score(Chain chain, boolean isWhole) {
        double score = 0;
        for (int i = 0; i < weights.length; i++) {
            Trait trait = Trait.ALL.get(i);
            score += isWhole || !trait.isOfWhole() ? weights[i] * chain.get(trait) : 0;
        }
        return score;
    }
}

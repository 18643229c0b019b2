package dev.engram.machine;

import static java.util.Objects.requireNonNull;

import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.Note;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.facts.WholeSpace;
import dev.engram.machine.internal.chains.Edge;
import dev.engram.machine.internal.read.Fate;
import dev.engram.machine.internal.read.ProseSteps;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes one {@link Profile}. A fact is over by an ending, a record or a single-valued link, or else by the verifier. */
final class Profiling {
    private static final double LEAST_CONFIDENCE = 0.3;

    /** So many facts are read along a link, and so many steps taken back through a history. */
    private static final int MOST = 500;

    /** Of several changes, the verifier finds the plainest. It is asked so often for an earlier one. */
    private static final int EARLIER = 3;

    private final WholeSpace space;
    private final Set<Link> singleValued;
    private final @Nullable ProseSteps prose;
    private final Order now;

    Profiling(WholeSpace space, Set<Link> singleValued, @Nullable ProseSteps prose, Order now) {
        this.space = space;
        this.singleValued = singleValued;
        this.prose = prose;
        this.now = now;
    }

    Profile of(Symbol name, int limit, boolean history) {
        List<Symbol> names =
                prose == null ? List.of(name) : prose.neighbours(now).symbolsOf(name);
        List<Profile.Entry> entries = new ArrayList<>();
        Map<Tuple, Order> repeats = new HashMap<>();
        Iterator<StoredFact> facts = stated(names, history).iterator();
        for (int judged = 0; facts.hasNext() && entries.size() < limit && judged < MOST; ) {
            StoredFact fact = facts.next();
            Excerpt source = space.excerpt(fact);
            Order repeat = repeats.put(fact.tuple(), source.order());
            if ((repeat == null || history) && !isAside(fact, source, names)) {
                judged++;
                Fate fate = fate(fact, source, names, repeat == null ? now : repeat.justBefore(), history);
                // A fact that was said again is shown once, unless it was over in between.
                if (fate.isOver() ? history : repeat == null) {
                    Tuple tuple = fact.tuple();
                    entries.add(new Profile.Entry(
                            List.of(
                                    tuple.subject().text(),
                                    tuple.relation().text(),
                                    tuple.object().text()),
                            !fate.isOver(),
                            source.passage(),
                            fate.by() == null ? null : fate.by().passage()));
                }
            }
        }
        return new Profile(name.text(), names.stream().skip(1).map(Symbol::text).toList(), entries, facts.hasNext());
    }

    /** The beginnings, newest first. A fact that holds must not be crowded out by the repeats of others. */
    private Stream<StoredFact> stated(List<Symbol> names, boolean history) {
        Set<StoredFact> facts =
                new TreeSet<>(Comparator.comparing(StoredFact::order).reversed());
        for (Symbol name : names) {
            Stream.concat(
                            space.links(List.of(name), now).keySet().stream()
                                    .flatMap(link -> space.latestOfEach(name, link, now, MOST).stream()),
                            space.newest(name, now, history ? 10 * MOST : MOST).stream())
                    .filter(fact -> !fact.fact().ends() && fact.fact().confidence() >= LEAST_CONFIDENCE)
                    .filter(fact -> !fact.tuple().subject().equals(fact.tuple().object()))
                    .forEach(facts::add);
        }
        return facts.stream();
    }

    /** "Moved to Oslo in, May" only qualifies another fact, whose sentence shows it. A fact that ends in "them" says nothing alone. */
    private static boolean isAside(StoredFact fact, Excerpt source, List<Symbol> names) {
        Link link = new Link(fact.tuple().relation(), Direction.FORWARD);
        return isOfSentence(source)
                && !names.contains(fact.tuple().object())
                && (Terms.isFunctionWord(fact.tuple().object().key())
                        || new Edge(link, fact, source, null, false).qualified().isPresent());
    }

    private static boolean isOfSentence(Excerpt source) {
        return !source.isGiven() && source.citation().table() == null;
    }

    private Fate fate(StoredFact fact, Excerpt source, List<Symbol> names, Order upTo, boolean history) {
        Optional<StoredFact> end = Stream.concat(
                        Stream.ofNullable(ending(fact, upTo)),
                        Stream.of(Direction.values())
                                .flatMap(direction -> Stream.ofNullable(successor(fact, direction, upTo))))
                .min(Comparator.comparing(StoredFact::order));
        Fate stored = new Fate(end.isPresent(), false, end.map(space::excerpt).orElse(null));
        if (prose == null
                || stored.isOver()
                || !isOfSentence(source)
                || fact.tuple().relation().equals(Note.ALSO_CALLED)) {
            return stored;
        }
        boolean isObject = names.contains(fact.tuple().object());
        Fate fate = judged(prose, fact, isObject, upTo);
        for (int step = 0; history && step < EARLIER && fate.isOver(); step++) {
            Order before = requireNonNull(fate.by()).order().justBefore();
            Fate earlier = before.compareTo(fact.order()) > 0 ? judged(prose, fact, isObject, before) : stored;
            if (!earlier.isOver()) {
                break;
            }
            fate = earlier;
        }
        return fate;
    }

    /** A person moves on, and a thing changes hands, so a fact can be replaced at either end. */
    private static Fate judged(ProseSteps prose, StoredFact fact, boolean isObject, Order upTo) {
        Fate forward = prose.fate(fact, Direction.FORWARD, upTo);
        Fate backward = !forward.isOver() && (isObject || forward.isContested())
                ? prose.fate(fact, Direction.BACKWARD, upTo)
                : forward;
        return backward.isOver() ? backward : forward;
    }

    /** The first after it. */
    private @Nullable StoredFact ending(StoredFact fact, Order upTo) {
        Link link = new Link(fact.tuple().relation(), Direction.FORWARD);
        return Stream.iterate(
                        latest(fact.tuple(), link, upTo),
                        Optional::isPresent,
                        later -> latest(
                                fact.tuple(), link, later.orElseThrow().order().justBefore()))
                .map(Optional::orElseThrow)
                .limit(MOST)
                .takeWhile(later -> later.fact().ends() && later.order().compareTo(fact.order()) > 0)
                .reduce((later, earlier) -> earlier)
                .orElse(null);
    }

    private Optional<StoredFact> latest(Tuple tuple, Link link, Order upTo) {
        return space.latestOfEach(tuple.subject(), link, upTo, MOST).stream()
                .filter(fact -> fact.tuple().equals(tuple))
                .findFirst();
    }

    /** The first other value after it, along a link that has one at a time. */
    private @Nullable StoredFact successor(StoredFact fact, Direction direction, Order upTo) {
        Link link = new Link(fact.tuple().relation(), direction);
        Function<Order, @Nullable StoredFact> other = bound -> space.latest(
                fact.tuple().source(direction), link, bound, fact.tuple().target(direction));
        return !singleValued.contains(link)
                ? null
                : Stream.iterate(
                                other.apply(upTo),
                                later -> later != null && later.order().compareTo(fact.order()) > 0,
                                later -> other.apply(later.order().justBefore()))
                        .limit(MOST)
                        .filter(later -> !later.fact().ends())
                        .reduce((later, earlier) -> earlier)
                        .orElse(null);
    }
}

package dev.engram.machine.internal.chains;

import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.Note;
import dev.engram.index.internal.facts.SpaceView;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.index.internal.facts.Terms;
import dev.engram.machine.internal.layers.Memo;
import dev.engram.machine.internal.layers.WordVectors;
import dev.engram.machine.internal.program.Value;
import dev.engram.machine.internal.questions.RelationWording;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The facts around a thing, under all of its names. Whether they still hold, it does not know. It serves one thread. */
public final class Neighbours {
    /** Of one name and link, so many tuples are read. */
    private static final int TUPLES = 64;

    /** A thing with more links has a near one for any word. Only half as many are taken, since the networks read each. */
    private static final int HUB = 50;

    /** So many passages are looked through for the links of such a thing. */
    private static final int PASSAGES = 16;

    /** Of relations. */
    private static final Memo<String, List<String>> WORDS = new Memo<>(8192);

    private final SpaceView space;
    private final Order now;
    private final Names names;

    private record Name(Symbol symbol, @Nullable Value alias, boolean isImplied) {}

    public Neighbours(SpaceView space, Order now) {
        this.space = space;
        this.now = now;
        this.names = new Names(space, now);
    }

    public Names names() {
        return names;
    }

    /** Up to so many links, those whose relations are nearest in meaning to some words first. A relation is nearer for having no other words. */
    public List<Link> links(Symbol from, List<String> words, int count) {
        Map<String, Double> byWord = new HashMap<>();
        Map<Link, Double> likeness = new LinkedHashMap<>();
        space.links(namesOf(from).stream().map(Name::symbol).toList(), now).entrySet().stream()
                .filter(link -> !link.getKey().relation().equals(Note.ALSO_CALLED))
                .sorted(Comparator.comparing((Map.Entry<Link, StoredFact> link) ->
                                link.getValue().order())
                        .reversed())
                .forEach(link -> {
                    DoubleSummaryStatistics each = WORDS
                            .get(
                                    link.getKey().relation().text(),
                                    relation -> RelationWording.of(relation).words())
                            .stream()
                            .mapToDouble(word ->
                                    byWord.computeIfAbsent(word, unknown -> WordVectors.likeness(List.of(word), words)))
                            .summaryStatistics();
                    likeness.put(link.getKey(), Math.max(0, each.getMax()) + each.getAverage() / 2);
                });
        Stream<Link> nearest = likeness.entrySet().stream()
                .sorted(Map.Entry.<Link, Double>comparingByValue().reversed())
                .map(Map.Entry::getKey);
        return likeness.size() <= HUB
                ? nearest.limit(count).toList()
                : Stream.concat(
                                nearest.limit((count + 1) / 2),
                                toldWith(from, words)
                                        .filter(likeness::containsKey)
                                        .limit(count / 4))
                        .distinct()
                        .toList();
    }

    /** The links whose sentences have some words outside the relation, as "is in the province of" has. The plainest sentence comes first. */
    private Stream<Link> toldWith(Symbol from, List<String> words) {
        Set<String> wanted = new HashSet<>(Terms.of(String.join(" ", words)));
        Terms.of(from.text()).forEach(wanted::remove);
        return space.passages().near(from.text() + " " + String.join(" ", words), PASSAGES).stream()
                .filter(excerpt -> !Collections.disjoint(wanted, Terms.of(excerpt.wording())))
                .sorted(Comparator.comparingInt(excerpt -> excerpt.wording().length()))
                .flatMap(excerpt -> excerpt.facts().stream())
                .map(StoredFact::tuple)
                .filter(tuple -> tuple.subject().equals(from))
                .map(tuple -> new Link(tuple.relation(), Direction.FORWARD))
                .distinct();
    }

    /** Up to so many facts along a link that no fact has ended, the latest first. Cells of tables are not among them. */
    public List<Edge> along(Symbol from, Link link, int count) {
        Map<StoredFact, Name> facts =
                new TreeMap<>(Comparator.comparing(StoredFact::order).reversed());
        for (Name name : namesOf(from)) {
            Stream.concat(
                            Stream.ofNullable(space.latest(name.symbol(), link, now, null)),
                            space.latestOfEach(name.symbol(), link, now, TUPLES).stream())
                    .forEach(fact -> facts.putIfAbsent(fact, name));
        }
        Set<Symbol> seen = new HashSet<>();
        return facts.entrySet().stream()
                .filter(fact -> seen.add(fact.getKey().tuple().target(link.direction()))
                        && !fact.getKey().fact().ends())
                .limit(count)
                .map(fact -> new Edge(
                        link,
                        fact.getKey(),
                        space.excerpt(fact.getKey()),
                        fact.getValue().alias(),
                        fact.getValue().isImplied()))
                .filter(edge -> edge.excerpt().citation().table() == null)
                .toList();
    }

    /** Whether a sentence has a link's very relation, and only from other things: "The old mill is in Ely" says nothing of the new mill. */
    public boolean isAboutAnother(Excerpt excerpt, Symbol thing, Link link) {
        List<Symbol> sources = excerpt.facts().stream()
                .map(StoredFact::tuple)
                .filter(tuple -> tuple.relation().equals(link.relation()))
                .map(tuple -> tuple.source(link.direction()))
                .toList();
        return !sources.isEmpty() && namesOf(thing).stream().map(Name::symbol).noneMatch(sources::contains);
    }

    /** Its own first. */
    public List<Symbol> symbolsOf(Symbol thing) {
        return namesOf(thing).stream().map(Name::symbol).distinct().toList();
    }

    private List<Name> namesOf(Symbol thing) {
        List<Name> all = new ArrayList<>(List.of(new Name(thing, null, false)));
        names.stated(thing).forEach(alias -> all.add(new Name(alias.symbol(), alias, false)));
        for (Name name : List.copyOf(all)) {
            for (Symbol implied : names.implied(name.symbol())) {
                all.add(new Name(implied, name.alias(), true));
                names.stated(implied).forEach(alias -> all.add(new Name(alias.symbol(), alias, true)));
            }
        }
        all.removeIf(name -> space.areApart(thing, name.symbol()));
        return all;
    }
}

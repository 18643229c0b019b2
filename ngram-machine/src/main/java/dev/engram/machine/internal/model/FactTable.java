package dev.engram.machine.internal.model;

import dev.engram.index.Fact;
import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.FactSource;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.StoredFact;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Facts in memory, for training. Once they have all been added, any number of threads may read them. */
public final class FactTable implements FactSource {
    private final NavigableMap<String, Node> byKey = new TreeMap<>();
    private final Map<Symbol, Node> bySymbol = new HashMap<>();
    private int size;

    /** A symbol's facts along each of its links, oldest first. */
    private static final class Node {
        final Map<Link, List<StoredFact>> facts = new LinkedHashMap<>();

        /** What {@link #latestOfEach} gives for all time. */
        final Map<Link, List<StoredFact>> tuples = new ConcurrentHashMap<>(2);
    }

    /** A table of tuples that hold. */
    public static FactTable of(List<Tuple> tuples) {
        FactTable table = new FactTable();
        tuples.forEach(tuple -> table.add(new Fact(tuple, false, 1)));
        return table;
    }

    /** Adds the facts of a narrative, in its order. */
    public void addAll(EncodedSentences reading) {
        reading.facts().forEach(ofSentence -> ofSentence.forEach(this::add));
    }

    /** Adds a fact as the latest. */
    public void add(Fact fact) {
        StoredFact stored = new StoredFact(fact, new Order(0, 0, 0, size), size);
        size++;
        for (Direction direction : Direction.values()) {
            Node node = bySymbol.computeIfAbsent(fact.tuple().source(direction), symbol -> {
                Node made = new Node();
                byKey.put(symbol.key(), made);
                return made;
            });
            Link link = new Link(fact.tuple().relation(), direction);
            node.facts.computeIfAbsent(link, unused -> new ArrayList<>(2)).add(stored);
            node.tuples.remove(link);
        }
    }

    @Override
    public boolean mentions(Symbol symbol) {
        return bySymbol.containsKey(symbol);
    }

    @Override
    public boolean mayStart(Symbol start) {
        String next = byKey.ceilingKey(start.key());
        return next != null && next.startsWith(start.key());
    }

    @Override
    public Map<Link, StoredFact> links(List<Symbol> symbols, Order upTo) {
        Map<Link, StoredFact> links = new HashMap<>();
        for (Symbol symbol : symbols) {
            Node node = bySymbol.get(symbol);
            for (Link link : node == null ? Set.<Link>of() : node.facts.keySet()) {
                links.computeIfAbsent(link, unused -> latest(symbol, link, upTo, null));
            }
        }
        return links;
    }

    @Override
    public @Nullable StoredFact latest(Symbol from, Link link, Order upTo, @Nullable Symbol notTo) {
        List<StoredFact> facts = along(bySymbol.get(from), link);
        for (int i = facts.size() - 1; i >= 0; i--) {
            StoredFact fact = facts.get(i);
            if (fact.order().compareTo(upTo) <= 0
                    && !fact.tuple().target(link.direction()).equals(notTo)) {
                return fact;
            }
        }
        return null;
    }

    @Override
    public List<StoredFact> latestOfEach(Symbol from, Link link, Order upTo, int limit) {
        Node node = bySymbol.get(from);
        List<StoredFact> facts = along(node, link);
        List<StoredFact> tuples = node != null && !facts.isEmpty() && upTo.equals(Order.END)
                ? node.tuples.computeIfAbsent(link, unused -> latestByTarget(facts, link, upTo))
                : latestByTarget(facts, link, upTo);
        return tuples.subList(0, Math.min(limit, tuples.size()));
    }

    private static List<StoredFact> along(@Nullable Node node, Link link) {
        return node == null ? List.of() : node.facts.getOrDefault(link, List.of());
    }

    private static List<StoredFact> latestByTarget(List<StoredFact> facts, Link link, Order upTo) {
        Map<String, StoredFact> byTarget = new TreeMap<>();
        for (StoredFact fact : facts) {
            if (fact.order().compareTo(upTo) <= 0) {
                byTarget.put(fact.tuple().target(link.direction()).key(), fact);
            }
        }
        return List.copyOf(byTarget.values());
    }
}

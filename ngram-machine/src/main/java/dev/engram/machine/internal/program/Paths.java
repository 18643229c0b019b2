package dev.engram.machine.internal.program;

import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.StoredFact;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The steps that repeat hops until they arrive. Each searches breadth first, within the program's budget. */
final class Paths {
    private final Holding holding;
    private final Order now;

    Paths(Holding holding, Order now) {
        this.holding = holding;
        this.now = now;
    }

    /** No, if the way leads only in the opposite direction. */
    Value reaches(List<Value> from, Link link, List<Value> to) {
        Value there = arrive(from, List.of(link), to);
        if (there != null) {
            return Truth.YES.because(List.of(there));
        }
        Value back = arrive(to, List.of(link), from);
        return back == null ? Truth.UNKNOWN.because(List.of()) : Truth.NO.because(List.of(back));
    }

    /** The legs of a shortest way. Each is named after its link, and rests on its own fact. */
    List<Value> route(List<Value> from, List<Value> to, List<Symbol> relations) {
        List<Link> links = relations.stream()
                .flatMap(relation -> Stream.of(Direction.values()).map(direction -> new Link(relation, direction)))
                .toList();
        List<Value> starts =
                from.stream().map(value -> Value.of(value.symbol())).toList();
        List<Value> legs = new ArrayList<>();
        for (Value at = arrive(starts, links, to); at != null && at.basis() != null; at = at.basis()) {
            legs.add(0, at.asLeg());
        }
        return legs;
    }

    private @Nullable Value arrive(List<Value> from, List<Link> links, List<Value> to) {
        Set<Symbol> goals = Value.symbols(to);
        Set<Symbol> seen = new HashSet<>(Value.symbols(from));
        Deque<Value> frontier = new ArrayDeque<>(from);
        int cuts = holding.cuts();
        while (!frontier.isEmpty() && holding.cuts() == cuts) {
            Value at = frontier.remove();
            for (Link link : links) {
                for (StoredFact fact : holding.all(at.symbol(), link, now, null)) {
                    Symbol next = fact.tuple().target(link.direction());
                    if (seen.add(next)) {
                        frontier.add(at.along(link, fact));
                        if (goals.contains(next)) {
                            return frontier.getLast();
                        }
                    }
                }
            }
        }
        return null;
    }
}

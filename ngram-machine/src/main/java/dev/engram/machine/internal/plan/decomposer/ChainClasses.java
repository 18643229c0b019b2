package dev.engram.machine.internal.plan.decomposer;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.Link;
import dev.engram.machine.internal.plan.programmer.Repertoire;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * What a decomposer's classes stand for. Class 0 is no relation, and each relation then has one for either direction.
 *
 * @param omitting the chains, as classes, whose answers leave out the question's own name
 */
public record ChainClasses(List<String> relations, List<List<Integer>> omitting) {
    public static final int PARTS = Repertoire.MOST_HOPS;

    public int classes() {
        return 1 + 2 * relations.size();
    }

    /** A class for each part. The chain has no more links than there are parts, and only these relations. */
    public List<Integer> classes(List<Link> chain) {
        List<Symbol> symbols = relations.stream().map(Symbol::of).toList();
        List<Integer> classes = new ArrayList<>(Collections.nCopies(PARTS, 0));
        for (int part = 0; part < chain.size(); part++) {
            Link link = chain.get(part);
            classes.set(part, 2 * symbols.indexOf(link.relation()) + (link.direction() == Direction.FORWARD ? 1 : 2));
        }
        return classes;
    }

    /** The links up to the first part that has none. */
    List<Link> chain(List<Integer> classes) {
        return classes.stream()
                .takeWhile(named -> named > 0)
                .map(named -> new Link(
                        Symbol.of(relations.get((named - 1) / 2)),
                        named % 2 == 1 ? Direction.FORWARD : Direction.BACKWARD))
                .toList();
    }
}

package dev.engram.machine.internal.encode.stories;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.Link;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What training learned about a domain's symbols.
 *
 * @param relations in the order of the networks' outputs
 * @param aliases for a symbol's key, the symbol that stands for it in facts: "mouse" for "mice"
 */
public record Schema(List<Relation> relations, Map<String, String> aliases) {
    /**
     * A relation, and whether it is single-valued in either direction.
     *
     * @param oneObject whether a subject has one object at a time, as a person has one place
     * @param oneSubject whether an object has one subject at a time, as a service has one owner
     */
    public record Relation(String name, boolean oneObject, boolean oneSubject) {}

    public Link link(int relation, Direction direction) {
        return new Link(Symbol.of(relations.get(relation).name()), direction);
    }

    /** The relations' names. */
    public List<Symbol> symbols() {
        return relations.stream().map(relation -> Symbol.of(relation.name())).toList();
    }

    public Schema withSingleValued(int relation, Direction direction) {
        List<Relation> changed = new ArrayList<>(relations);
        Relation old = relations.get(relation);
        changed.set(
                relation,
                new Relation(
                        old.name(),
                        old.oneObject() || direction == Direction.FORWARD,
                        old.oneSubject() || direction == Direction.BACKWARD));
        return new Schema(changed, aliases);
    }

    public Set<Link> singleValued() {
        Set<Link> links = new HashSet<>();
        for (int i = 0; i < relations.size(); i++) {
            if (relations.get(i).oneObject()) {
                links.add(link(i, Direction.FORWARD));
            }
            if (relations.get(i).oneSubject()) {
                links.add(link(i, Direction.BACKWARD));
            }
        }
        return links;
    }

    public Symbol canonical(Symbol symbol) {
        String alias = aliases.get(symbol.key());
        return alias == null ? symbol : Symbol.of(alias);
    }
}

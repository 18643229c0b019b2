package dev.engram.machine.internal.chains;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.machine.internal.program.Value;
import dev.engram.machine.internal.questions.RelationWording;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A stored fact, as a way from one thing to another.
 *
 * @param alias the stated name that the fact has for the thing that it leads from, if not that thing's own
 * @param isImplied whether it has a name that is only implied to be the same
 */
public record Edge(
        Link link,
        StoredFact fact,
        Excerpt excerpt,
        @Nullable Value alias,
        boolean isImplied) {
    public Symbol target() {
        return fact.tuple().target(link.direction());
    }

    /** The object that its relation has within it, if it is the fact of a qualifier: "Kiosk" for "took over Kiosk from". */
    public Optional<Symbol> qualified() {
        return excerpt.facts().stream()
                .map(other -> other.tuple().object())
                .filter(object -> link.relation().key().contains(" " + object.key()))
                .findFirst();
    }

    RelationWording saying() {
        return !excerpt.isGiven() && excerpt.facts().size() == 1
                ? RelationWording.of(fact.tuple(), excerpt.wording())
                : RelationWording.of(link.relation().text());
    }
}

package dev.engram.machine.internal.clauses;

import dev.engram.index.Symbol;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.StoredFact;
import java.util.List;

/**
 * A <em>detail</em> is a fact that says only that a sentence mentions something worth asking about: a name, a date, an
 * amount. A {@code match} step tells details apart by the words around them.
 */
public final class Details {
    static final Symbol RELATION = Symbol.of("detail");

    private Details() {}

    /** A sentence's facts but for its details. */
    public static List<StoredFact> clauses(Excerpt excerpt) {
        return excerpt.facts().stream().filter(fact -> !isDetail(fact.tuple())).toList();
    }

    public static boolean isDetail(Tuple tuple) {
        return tuple.relation().equals(RELATION);
    }
}

package dev.engram.index.internal.facts;

import dev.engram.index.Order;
import dev.engram.index.Symbol;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The live facts of one space at one moment: all that a program reads. Beginnings and endings are returned alike, and
 * the executor decides what holds. A record's fact that a later record has changed comes as its ending. Every {@code upTo} is inclusive.
 */
public interface FactSource {
    /** Whether the symbol is the subject or object of a live fact, at any time. */
    boolean mentions(Symbol symbol);

    /** False if no mentioned symbol's key starts with this one's. It tells a search for names when to stop. */
    boolean mayStart(Symbol start);

    /** Each link that a fact leads along from one of some symbols, with the latest such fact of the first of those. */
    Map<Link, StoredFact> links(List<Symbol> symbols, Order upTo);

    /**
     * The latest fact that leads from a symbol along a link. Its cost does not grow with the symbol's history.
     *
     * @param notTo a target whose facts are passed over, if any
     */
    @Nullable
    StoredFact latest(Symbol from, Link link, Order upTo, @Nullable Symbol notTo);

    /**
     * The latest fact of each distinct tuple that leads from a symbol along a link, ordered by the target's key. Its
     * cost grows with the number of tuples, and with no history but that of records.
     *
     * @param limit the most tuples to return
     */
    List<StoredFact> latestOfEach(Symbol from, Link link, Order upTo, int limit);

    /** The beginnings among {@link #latestOfEach}. A store leaves out the endings without reading them. */
    default Unended unended(Symbol from, Link link, Order upTo, int limit) {
        return Unended.among(latestOfEach(from, link, upTo, limit + 1), limit);
    }

    /**
     * Shows all the beginnings that {@link #unended} would give, for as long as the visitor returns true. A store holds
     * only a page of them at a time.
     *
     * @return whether it showed them all
     */
    default boolean visitUnended(Symbol from, Link link, Order upTo, Predicate<StoredFact> visitor) {
        return unended(from, link, upTo, Integer.MAX_VALUE - 1).facts().stream().allMatch(visitor);
    }

    /**
     * The tables that {@linkplain TableName#choose a name means}, in their document's order; or else a collection's or an entity's. Facts that come from no
     * store have none.
     */
    default List<StoredTable> tablesNamed(String name, Order upTo) {
        return List.of();
    }

    /** The tables whose names, titles, headings and columns have the most of some words, and after those the newest. */
    default List<StoredTable> tablesAbout(String words, int limit, Order upTo) {
        return List.of();
    }

    /** The entities that have a name for their key: one of each collection at most. */
    default List<EntityOutline> entitiesNamed(Symbol name, Order upTo) {
        return List.of();
    }
}

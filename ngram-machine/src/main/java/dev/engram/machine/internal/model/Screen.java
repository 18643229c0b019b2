package dev.engram.machine.internal.model;

import dev.engram.index.Citation;
import dev.engram.index.Excerpt;
import dev.engram.index.Link;
import dev.engram.index.Matches;
import dev.engram.index.Order;
import dev.engram.index.SpaceView;
import dev.engram.index.StoredFact;
import dev.engram.index.StoredTable;
import dev.engram.index.Symbol;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A space whose searches leave out the facts of some relations. An answerer that weighs all facts of the sentences it
 * finds must not be shown those of an encoder that it was not trained on.
 */
public final class Screen implements SpaceView {
    private final SpaceView space;
    private final Set<Symbol> hidden;

    private Screen(SpaceView space, Set<Symbol> hidden) {
        this.space = space;
        this.hidden = hidden;
    }

    public static SpaceView hiding(Set<Symbol> relations, SpaceView space) {
        return relations.isEmpty() ? space : new Screen(space, relations);
    }

    @Override
    public Matches find(String words, int limit, Order from, Order upTo) {
        Matches all = space.find(words, limit, from, upTo);
        return new Matches(all.excerpts().stream().map(this::screened).toList(), all.passagesWith(), all.passages());
    }

    private Excerpt screened(Excerpt excerpt) {
        List<StoredFact> shown = excerpt.facts().stream()
                .filter(fact ->
                        excerpt.isGiven() || !hidden.contains(fact.tuple().relation()))
                .toList();
        return excerpt.withFacts(shown);
    }

    @Override
    public Excerpt excerpt(StoredFact fact) {
        return screened(space.excerpt(fact));
    }

    @Override
    public Citation cite(StoredFact fact) {
        return space.cite(fact);
    }

    @Override
    public boolean mayStart(Symbol start) {
        return space.mayStart(start);
    }

    @Override
    public Map<Link, StoredFact> links(List<Symbol> symbols, Order upTo) {
        return space.links(symbols, upTo);
    }

    @Override
    public boolean hasGivenFacts() {
        return space.hasGivenFacts();
    }

    @Override
    public List<Symbol> resembling(Symbol name) {
        return space.resembling(name);
    }

    @Override
    public boolean mentions(Symbol symbol) {
        return space.mentions(symbol);
    }

    @Override
    public @Nullable StoredFact latest(Symbol from, Link link, Order upTo, @Nullable Symbol notTo) {
        return space.latest(from, link, upTo, notTo);
    }

    @Override
    public List<StoredFact> latestOfEach(Symbol from, Link link, Order upTo, int limit) {
        return space.latestOfEach(from, link, upTo, limit);
    }

    @Override
    public List<StoredTable> tablesNamed(String name, Order upTo) {
        return space.tablesNamed(name, upTo);
    }

    @Override
    public List<StoredTable> tablesAbout(String words, int limit, Order upTo) {
        return space.tablesAbout(words, limit, upTo);
    }
}

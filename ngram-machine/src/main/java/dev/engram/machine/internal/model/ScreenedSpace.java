package dev.engram.machine.internal.model;

import dev.engram.index.Citation;
import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.EntityOutline;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.SpaceView;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.index.internal.facts.StoredTable;
import dev.engram.index.internal.facts.Unended;
import dev.engram.index.internal.passages.Candidates;
import dev.engram.index.internal.passages.PassageIndex;
import dev.engram.index.internal.passages.Sought;
import dev.engram.index.internal.passages.Spot;
import dev.engram.index.internal.passages.StoredPassage;
import dev.engram.index.internal.passages.Vector;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A space whose searches leave out the facts of some relations. An answerer that weighs the facts of the sentences it
 * finds must not be shown those of an encoder that it was not made for. Nor should it read a
 * table's rows as sentences, if another answerer knows tables.
 */
public final class ScreenedSpace implements SpaceView {

    private final SpaceView space;
    private final Set<Symbol> hidden;

    private final boolean hidesRows;

    private ScreenedSpace(SpaceView space, Set<Symbol> hidden, boolean hidesRows) {
        this.space = space;
        this.hidden = hidden;
        this.hidesRows = hidesRows;
    }

    /** Leaves out the facts of some relations, and if told to the rows of tables. */
    public static SpaceView hiding(Set<Symbol> relations, boolean rows, SpaceView space) {
        return relations.isEmpty() && !rows ? space : new ScreenedSpace(space, relations, rows);
    }

    private boolean isShown(Excerpt excerpt) {
        return !hidesRows || excerpt.citation().table() == null;
    }

    private Excerpt screened(Excerpt excerpt) {
        if (hidden.isEmpty()) {
            return excerpt;
        }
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
    public PassageIndex passages() {
        PassageIndex all = space.passages();
        return new PassageIndex() {
            @Override
            public boolean hasVectors() {
                return all.hasVectors();
            }

            @Override
            public long having(String term) {
                return all.having(term);
            }

            @Override
            public Candidates find(List<Sought> sought, @Nullable Vector vector, Order from, Order upTo, int count) {
                return all.find(sought, vector, from, upTo, count);
            }

            @Override
            public StoredPassage read(Spot spot) {
                return all.read(spot);
            }

            @Override
            public List<Excerpt> excerpts(Spot spot) {
                List<Excerpt> excerpts = all.excerpts(spot);
                return excerpts.stream().allMatch(ScreenedSpace.this::isShown)
                        ? excerpts.stream().map(ScreenedSpace.this::screened).toList()
                        : List.of();
            }
        };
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
    public boolean visitUnended(Symbol from, Link link, Order upTo, Predicate<StoredFact> visitor) {
        return space.visitUnended(from, link, upTo, visitor);
    }

    @Override
    public Unended unended(Symbol from, Link link, Order upTo, int limit) {
        return space.unended(from, link, upTo, limit);
    }

    @Override
    public List<StoredTable> tablesNamed(String name, Order upTo) {
        return space.tablesNamed(name, upTo);
    }

    @Override
    public List<StoredTable> tablesAbout(String words, int limit, Order upTo) {
        return space.tablesAbout(words, limit, upTo);
    }

    @Override
    public List<EntityOutline> entitiesNamed(Symbol name, Order upTo) {
        return space.entitiesNamed(name, upTo);
    }

    @Override
    public boolean keepsNamesApart() {
        return space.keepsNamesApart();
    }

    @Override
    public boolean areApart(Symbol one, Symbol other) {
        return space.areApart(one, other);
    }
}

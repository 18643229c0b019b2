package dev.engram.machine.internal.program;

import static java.util.Objects.requireNonNull;

import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.StoredFact;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A symbol that a program reached, and the way that led to it. */
public final class Value {
    private final Symbol symbol;
    private final Source source;
    private final @Nullable Value basis;

    /** The values by which filters, an intersection or a count vouch for it. */
    private final List<Value> supports;

    private final double confidence;

    private enum Role {
        PLAIN,
        LEAD,
        /** A part of a sequence, which keeps its place and may repeat. */
        LEG
    }

    /** Where the symbol itself came from. */
    private record Source(
            @Nullable StoredFact fact,
            @Nullable Link arrival,
            @Nullable Finding finding,
            Role role,
            Supplier<List<StoredFact>> cells) {
        static final Source NONE = new Source(null, null, null, Role.PLAIN);

        Source(@Nullable StoredFact fact, @Nullable Link arrival, @Nullable Finding finding, Role role) {
            this(fact, arrival, finding, role, List::of);
        }
    }

    private Value(Symbol symbol, Source source, @Nullable Value basis, List<Value> supports, double confidence) {
        this.symbol = symbol;
        this.source = source;
        this.basis = basis;
        this.supports = supports;
        this.confidence = confidence;
    }

    /** A symbol that a program starts from. */
    public static Value of(Symbol symbol) {
        return new Value(symbol, Source.NONE, null, List.of(), 1);
    }

    /**
     * A symbol that was found in a sentence.
     *
     * @param fact the beginning that holds it, if one does
     */
    public static Value found(Symbol symbol, @Nullable StoredFact fact, Finding finding) {
        return new Value(symbol, new Source(fact, null, finding, Role.PLAIN), null, List.of(), finding.confidence());
    }

    /** A sentence that is worth reading. It is no answer, and only {@code read} goes on from it. */
    public static Value lead(Excerpt excerpt) {
        Source source = new Source(null, null, new Finding(excerpt, 0, List.of()), Role.LEAD);
        return new Value(Symbol.of(""), source, null, List.of(), 0);
    }

    /** A symbol that was read or worked out from a table's cells, which are listed only if its evidence is wanted. */
    static Value ofCells(Symbol symbol, Supplier<List<StoredFact>> cells) {
        return new Value(symbol, new Source(null, null, null, Role.PLAIN, cells), null, List.of(), 1);
    }

    /** A symbol that was worked out from some values, and is as sure as the least sure of them. */
    static Value derived(Symbol symbol, List<Value> reasons) {
        double confidence = 1;
        for (Value reason : reasons) {
            confidence = Math.min(confidence, reason.confidence);
        }
        return new Value(symbol, Source.NONE, null, reasons, confidence);
    }

    static Set<Symbol> symbols(List<Value> values) {
        return values.size() == 1
                ? Set.of(values.get(0).symbol)
                : values.stream().map(Value::symbol).collect(Collectors.toSet());
    }

    public Symbol symbol() {
        return symbol;
    }

    /** The fact that gave the symbol, if one did. */
    public @Nullable StoredFact fact() {
        return source.fact();
    }

    /** Where the symbol was found, if it was by a step that reads prose. */
    public @Nullable Finding finding() {
        return source.finding();
    }

    /** The value that its step started from. */
    public @Nullable Value basis() {
        return basis;
    }

    /** All of its evidence, each piece once, in the order of the steps. */
    public List<Ground> grounds() {
        Set<Ground> grounds = new LinkedHashSet<>();
        addGrounds(grounds, Collections.newSetFromMap(new IdentityHashMap<>()));
        return List.copyOf(grounds);
    }

    public boolean isLead() {
        return source.role() == Role.LEAD;
    }

    /** Whether it was reached by an ending. Such a value is never an answer, but a further hop can start from it. */
    public boolean isPast() {
        StoredFact fact = source.fact();
        return fact != null && fact.fact().ends();
    }

    public double confidence() {
        return confidence;
    }

    /**
     * A value that was found, as a further step from an earlier one. If that was found too, it is as sure as the less sure of the two:
     * that the further step finds an answer speaks for the earlier one.
     */
    public Value restingOn(Value earlier) {
        Finding finding = source.finding();
        double own = finding == null ? 1 : finding.confidence();
        return new Value(
                symbol,
                source,
                earlier,
                supports,
                earlier.finding() == null ? earlier.confidence * own : Math.min(earlier.confidence, own));
    }

    /** Whether both were found in one sentence. */
    boolean sharesSentenceWith(Value other) {
        Finding own = finding();
        Finding theirs = other.finding();
        return own != null && theirs != null && own.excerpt().equals(theirs.excerpt());
    }

    Value along(Link link, StoredFact fact) {
        return new Value(
                fact.tuple().target(link.direction()),
                new Source(fact, link, null, Role.PLAIN),
                this,
                List.of(),
                confidence * fact.fact().confidence());
    }

    /** The same value with further evidence, and as sure as both. */
    public Value supportedBy(Value support) {
        List<Value> more = new ArrayList<>(supports);
        more.add(support);
        return new Value(symbol, source, basis, more, confidence * support.confidence);
    }

    /** The same value and evidence, in no doubt. */
    Value confirmed() {
        return new Value(symbol, source, basis, supports, 1);
    }

    /** The same value and evidence, in other words. */
    Value as(Symbol other) {
        return new Value(other, source, basis, supports, confidence);
    }

    /** The hop that reached it, as a leg of a route. */
    Value asLeg() {
        StoredFact fact = requireNonNull(source.fact());
        Symbol name = Step.Route.leg(requireNonNull(source.arrival()));
        return new Value(
                name,
                new Source(fact, null, null, Role.LEG),
                null,
                List.of(),
                fact.fact().confidence());
    }

    boolean isLeg() {
        return source.role() == Role.LEG;
    }

    /** When its own fact or sentence was stated, or the latest of its cells, if it has any. */
    @Nullable
    Order stated() {
        StoredFact fact = source.fact();
        Finding finding = source.finding();
        return finding != null
                ? finding.excerpt().order()
                : fact != null
                        ? fact.order()
                        : source.cells().get().stream()
                                .map(StoredFact::order)
                                .max(Comparator.naturalOrder())
                                .orElse(null);
    }

    /** When the fact was stated that a hop reached it by. Any other value counts as the latest. */
    Order reached() {
        StoredFact fact = source.fact();
        return fact == null || source.arrival() == null ? Order.END : fact.order();
    }

    /** The moment that the next step reads as of: the milk is where John was when he dropped it. */
    Order moment(Order now) {
        return isPast() ? reached() : now;
    }

    /** Where a hop along this link would arrive if it walked straight back. */
    @Nullable
    Symbol wayBack(Link link) {
        StoredFact fact = source.fact();
        return fact != null && link.reversed().equals(source.arrival())
                ? fact.tuple().target(link.direction())
                : null;
    }

    private void addGrounds(Set<Ground> grounds, Set<Value> visited) {
        if (!visited.add(this)) {
            return;
        }
        if (basis != null) {
            basis.addGrounds(grounds, visited);
        }
        if (source.fact() != null || source.finding() != null) {
            grounds.add(new Ground(source.fact(), source.finding()));
        }
        source.cells().get().forEach(cell -> grounds.add(new Ground(cell, null)));
        supports.forEach(support -> support.addGrounds(grounds, visited));
    }
}

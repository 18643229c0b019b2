package dev.engram.machine.internal.program;

import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.FactSource;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.index.internal.facts.Unended;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Decides which tuples hold at a moment, within one program's budget of facts to read. */
final class Holding {
    private static final int RECENT = 8;

    /** If so many facts of a history do not have the recent tuples, listing all tuples is the quicker way. */
    private static final int LONGEST_WALK = 8 * RECENT;

    private final FactSource source;
    private final Set<Link> singleValued;
    private final BudgetMeter meter;

    Holding(FactSource source, Set<Link> singleValued, BudgetMeter meter) {
        this.source = source;
        this.singleValued = singleValued;
        this.meter = meter;
    }

    /** How often the budget ran out, so that something may be missing. What was returned does hold. */
    int cuts() {
        return meter.cuts();
    }

    /** The beginning of each tuple that holds along a link. */
    List<StoredFact> all(Symbol from, Link link, Order moment, @Nullable Symbol notTo) {
        return unended(from, link, moment).stream()
                .filter(fact -> !fact.tuple().target(link.direction()).equals(notTo))
                .filter(fact -> !isReplaced(fact, link.reversed(), moment))
                .toList();
    }

    /**
     * Shows the target of each of {@link #all}, however many, for as long as the visitor returns true.
     *
     * @return whether it showed them all
     */
    boolean visitAll(Symbol from, Link link, Order moment, @Nullable Symbol notTo, Predicate<Symbol> visitor) {
        int cuts = cuts();
        Predicate<StoredFact> each = fact -> {
            Symbol target = fact.tuple().target(link.direction());
            return meter.allows()
                    && (target.equals(notTo) || isReplaced(fact, link.reversed(), moment) || visitor.test(target));
        };
        boolean whole = singleValued.contains(link)
                ? onlyValue(from, link, moment).stream().allMatch(each)
                : meter.allows() && source.visitUnended(from, link, moment, each);
        return whole && cuts() == cuts;
    }

    /**
     * The latest fact along a link. If it is a beginning that has been replaced, or an ending on a single-valued link
     * where another tuple holds, it gives way to the latest tuple that holds.
     */
    @Nullable
    StoredFact latest(Symbol from, Link link, Order moment, @Nullable Symbol notTo) {
        StoredFact latest = read(from, link, moment, notTo);
        if (latest == null) {
            return null;
        }
        if (latest.fact().ends()) {
            int cuts = cuts();
            StoredFact holding = singleValued.contains(link) ? latestHolding(from, link, moment, notTo) : null;
            return holding == null && cuts() == cuts ? latest : holding;
        }
        boolean replaced =
                (notTo != null && isReplaced(latest, link, moment)) || isReplaced(latest, link.reversed(), moment);
        return replaced ? latestHolding(from, link, moment, notTo) : latest;
    }

    /** Those of {@link #all} that began last. */
    List<StoredFact> recent(Symbol from, Link link, Order moment, @Nullable Symbol notTo) {
        Set<Symbol> seen = new HashSet<>();
        List<StoredFact> recent = new ArrayList<>();
        Order upTo = moment;
        for (int walked = 0; walked < LONGEST_WALK && !singleValued.contains(link); walked++) {
            StoredFact fact = recent.size() == RECENT ? null : read(from, link, upTo, notTo);
            if (fact == null) {
                return recent;
            }
            if (seen.add(fact.tuple().target(link.direction()))
                    && !fact.fact().ends()
                    && !isReplaced(fact, link.reversed(), moment)) {
                recent.add(fact);
            }
            upTo = fact.order().justBefore();
        }
        return allOrNone(from, link, moment, notTo).stream()
                .sorted(Comparator.comparing(StoredFact::order).reversed())
                .limit(RECENT)
                .toList();
    }

    private @Nullable StoredFact latestHolding(Symbol from, Link link, Order moment, @Nullable Symbol notTo) {
        return allOrNone(from, link, moment, notTo).stream()
                .max(Comparator.comparing(StoredFact::order))
                .orElse(null);
    }

    /** The latest tuples of a cut list need not be the latest of all. */
    private List<StoredFact> allOrNone(Symbol from, Link link, Order moment, @Nullable Symbol notTo) {
        int cuts = cuts();
        List<StoredFact> all = all(from, link, moment, notTo);
        return cuts() == cuts ? all : List.of();
    }

    /** The beginnings that have been neither ended, nor replaced along this link. */
    private List<StoredFact> unended(Symbol from, Link link, Order moment) {
        if (singleValued.contains(link)) {
            return onlyValue(from, link, moment);
        }
        if (!meter.allows()) {
            return List.of();
        }
        Unended unended = source.unended(from, link, moment, meter.fanOut());
        if (unended.truncated()) {
            meter.cut();
        }
        meter.spend(Math.max(1, unended.tuples()));
        return unended.facts();
    }

    private List<StoredFact> onlyValue(Symbol from, Link link, Order moment) {
        Set<Symbol> ended = new HashSet<>();
        StoredFact fact = read(from, link, moment, null);
        while (fact != null && fact.fact().ends()) {
            ended.add(fact.tuple().target(link.direction()));
            fact = read(from, link, fact.order().justBefore(), null);
        }
        return fact == null || ended.contains(fact.tuple().target(link.direction())) ? List.of() : List.of(fact);
    }

    private boolean isReplaced(StoredFact beginning, Link link, Order moment) {
        if (!singleValued.contains(link)) {
            return false;
        }
        Symbol from = beginning.tuple().source(link.direction());
        Order upTo = moment;
        while (meter.allows()) {
            StoredFact later = read(from, link, upTo, null);
            if (later == null) {
                break;
            }
            if (later.order().compareTo(beginning.order()) <= 0) {
                return false;
            }
            if (!later.fact().ends()) {
                return true;
            }
            upTo = later.order().justBefore();
        }
        // What could not be checked must not become an answer.
        return true;
    }

    private @Nullable StoredFact read(Symbol from, Link link, Order upTo, @Nullable Symbol notTo) {
        if (!meter.allows()) {
            return null;
        }
        meter.spend(1);
        return source.latest(from, link, upTo, notTo);
    }
}

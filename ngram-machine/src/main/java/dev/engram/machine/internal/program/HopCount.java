package dev.engram.machine.internal.program;

import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Link;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;

/** Counts the symbols that one hop reaches. It keeps no facts, so only the deadline bounds how many it reads. */
final class HopCount {
    /** From several values, each symbol must be remembered, so as to count it once. */
    private static final int MOST_REMEMBERED = 500_000;

    private final Set<Symbol> seen = new HashSet<>();
    private final Holding holding;
    private final Order now;
    private long count;

    HopCount(Holding holding, Order now) {
        this.holding = holding;
        this.now = now;
    }

    /** Empty if it had to stop first. */
    OptionalLong of(List<Value> from, Link link) {
        boolean whole = from.stream()
                .filter(value -> !value.isLead())
                .allMatch(value ->
                        holding.visitAll(value.symbol(), link, value.moment(now), value.wayBack(link), target -> {
                            count += from.size() == 1 || seen.add(target) ? 1 : 0;
                            return seen.size() <= MOST_REMEMBERED;
                        }));
        return whole ? OptionalLong.of(count) : OptionalLong.empty();
    }
}

package dev.engram.machine.internal.program;

import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Link;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The steps that keep some of their values. What a value is kept for is added to its evidence. */
final class Selection {
    private final Holding holding;
    private final Order now;

    private record Measured(Value measure, Quantity quantity) {}

    Selection(Holding holding, Order now) {
        this.holding = holding;
        this.now = now;
    }

    static List<Value> except(List<Value> values, List<Value> removed) {
        Map<Symbol, Value> others = bySymbol(removed);
        return values.stream()
                .filter(value -> !others.containsKey(value.symbol()))
                .toList();
    }

    static List<Value> intersect(List<Value> values, List<Value> others) {
        return supported(values, bySymbol(others)::get);
    }

    List<Value> filter(List<Value> values, Link link, Condition condition, List<Value> others) {
        Map<Symbol, Value> wanted = bySymbol(others);
        // To be above any of them is to be above the least.
        Optional<Measured> bound = measured(wanted.values()).stream().max(order(condition.admits(-1)));
        return supported(values, symbol -> {
            int cuts = holding.cuts();
            List<Value> targets = targets(symbol, link);
            if (condition.compares()) {
                return bound.map(one -> compared(measured(targets), condition, one))
                        .orElse(null);
            }
            Value found = supported(targets, wanted::get).stream().findFirst().orElse(null);
            if (condition == Condition.IS) {
                return found;
            }
            // A list that was cut may lack the very symbol that would rule the value out.
            return found == null && holding.cuts() == cuts ? Value.of(symbol) : null;
        });
    }

    /** All values that tie for it. */
    List<Value> extreme(List<Value> values, Link link, boolean largest) {
        Comparator<Measured> order = order(largest);
        Map<Symbol, Measured> own = new HashMap<>();
        for (Symbol symbol : bySymbol(values).keySet()) {
            measured(targets(symbol, link)).stream().max(order).ifPresent(measured -> own.put(symbol, measured));
        }
        if (own.isEmpty()) {
            return List.of();
        }
        Measured best = Collections.max(own.values(), order);
        return supported(values, symbol -> {
            Measured measured = own.get(symbol);
            return measured != null && order.compare(measured, best) == 0 ? measured.measure() : null;
        });
    }

    private static Comparator<Measured> order(boolean ascending) {
        Comparator<Measured> order =
                Comparator.comparingDouble(measured -> measured.quantity().amount());
        return ascending ? order : order.reversed();
    }

    private static @Nullable Value compared(List<Measured> targets, Condition condition, Measured bound) {
        return targets.stream()
                .filter(target -> condition.admits(target.quantity().compareWith(bound.quantity())))
                .findFirst()
                .map(target -> target.measure().supportedBy(bound.measure()))
                .orElse(null);
    }

    /** The values whose symbols have a support. Each symbol's is looked for once. */
    private static List<Value> supported(List<Value> values, Function<Symbol, @Nullable Value> support) {
        Map<Symbol, Optional<Value>> known = new HashMap<>();
        List<Value> kept = new ArrayList<>();
        for (Value value : values) {
            if (!value.isPast() && !value.isLead()) {
                known.computeIfAbsent(value.symbol(), symbol -> Optional.ofNullable(support.apply(symbol)))
                        .ifPresent(found -> kept.add(value.supportedBy(found)));
            }
        }
        return kept;
    }

    private List<Value> targets(Symbol symbol, Link link) {
        Value start = Value.of(symbol);
        return holding.all(symbol, link, now, null).stream()
                .map(fact -> start.along(link, fact))
                .toList();
    }

    private static List<Measured> measured(Collection<Value> values) {
        List<Measured> measured = new ArrayList<>();
        for (Value value : values) {
            Quantity quantity = Quantity.of(value.symbol());
            if (quantity != null) {
                measured.add(new Measured(value, quantity));
            }
        }
        return measured;
    }

    private static Map<Symbol, Value> bySymbol(List<Value> values) {
        Map<Symbol, Value> bySymbol = new LinkedHashMap<>();
        Executor.answers(values).forEach(value -> bySymbol.put(value.symbol(), value));
        return bySymbol;
    }
}

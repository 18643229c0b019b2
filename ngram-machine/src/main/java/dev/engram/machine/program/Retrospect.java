package dev.engram.machine.program;

import dev.engram.index.Order;
import dev.engram.index.Symbol;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Walks back through the values that some steps have had. They can only have changed at a fact that they rest on, so the
 * steps run again just before the latest such fact. The cost is that of the changes passed, however long the history is.
 */
final class Retrospect {
    private final Function<Order, List<List<Value>>> steps;
    private final Meter meter;

    /** @param steps gives each step's values as of a moment; the last step's are the ones that are followed */
    Retrospect(Function<Order, List<List<Value>>> steps, Meter meter) {
        this.steps = steps;
        this.meter = meter;
    }

    /** The values that came just before, or just after, the last time that they had one of some symbols. */
    List<Value> beside(Set<Symbol> symbols, boolean before, Order now) {
        Value landmark = null;
        List<Value> later = List.of();
        for (Order moment = now; moment != null && meter.allows(); ) {
            List<List<Value>> variables = steps.apply(moment);
            List<Value> values = Executor.answers(variables.get(variables.size() - 1));
            Optional<Value> found = values.stream()
                    .filter(value -> symbols.contains(value.symbol()))
                    .findFirst();
            if (found.isPresent() && !before) {
                return supported(later, found.get());
            } else if (found.isPresent()) {
                landmark = found.get();
            } else if (!values.isEmpty() && landmark != null) {
                return supported(values, landmark);
            } else if (!values.isEmpty()) {
                later = values;
            }
            moment = earlier(variables, moment);
        }
        return List.of();
    }

    /** Of some stages in order, the value of the one before the last that has one of some symbols. */
    static List<Value> preceding(List<Value> stages, Set<Symbol> symbols) {
        Value landmark = null;
        for (int i = stages.size() - 1; i >= 0; i--) {
            if (symbols.contains(stages.get(i).symbol())) {
                landmark = stages.get(i);
            } else if (landmark != null) {
                return supported(List.of(stages.get(i)), landmark);
            }
        }
        return List.of();
    }

    private static List<Value> supported(List<Value> values, Value landmark) {
        return values.stream().map(value -> value.supportedBy(landmark)).toList();
    }

    private static @Nullable Order earlier(List<List<Value>> variables, Order moment) {
        Order latest = null;
        for (List<Value> values : variables) {
            for (Value value : values) {
                Order stated = value.stated();
                latest = stated != null && (latest == null || stated.compareTo(latest) > 0) ? stated : latest;
            }
        }
        return latest == null ? null : (latest.compareTo(moment) < 0 ? latest : moment).justBefore();
    }
}

package dev.engram.machine.internal.read;

import dev.engram.machine.internal.layers.Logistic;
import java.util.EnumMap;
import java.util.Map;

/** The value of each {@link Signal} for one answer. */
public final class Signals {

    private final Map<Signal, Double> values = new EnumMap<>(Signal.class);

    Signals() {
        set(Signal.CHANGE, true).setOdds(Signal.OPPOSED, 0);
    }

    public double get(Signal signal) {
        return values.getOrDefault(signal, 0.0);
    }

    Signals set(Signal signal, double value) {
        values.put(signal, value);
        return this;
    }

    Signals set(Signal signal, boolean value) {
        return set(signal, value ? 1 : 0);
    }

    /** To a value, unless it is higher already. */
    Signals raise(Signal signal, double value) {
        return set(signal, Math.max(get(signal), value));
    }

    /** To the log odds of a probability. */
    Signals setOdds(Signal signal, double probability) {
        return set(signal, Logistic.odds(probability));
    }
}

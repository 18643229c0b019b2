package dev.engram.machine.internal.read;

import static java.util.Objects.requireNonNull;

import dev.engram.machine.internal.layers.Logistic;
import dev.engram.machine.internal.networks.Lazy;
import dev.engram.machine.internal.networks.NamedWeights;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The chance that an answer is right, from its {@link Signals}: that its sentence gives it, times that it is not over. Each of the two is a
 * logistic function of its own signals.
 */
public record Confidence(Map<Signal, Double> weights) {
    private static final Lazy<Confidence> SHIPPED = new Lazy<>(() -> new Confidence(load()));

    public Confidence {
        weights = new EnumMap<>(weights);
    }

    static Confidence shipped() {
        return SHIPPED.get();
    }

    public double of(Signals signals) {
        return answers(signals) * (1 - isOver(signals));
    }

    public double answers(Signals signals) {
        return chance(signals, false);
    }

    public double isOver(Signals signals) {
        return chance(signals, true);
    }

    private static Map<Signal, Double> load() {
        Map<String, Double> file = NamedWeights.read(Confidence.class, "confidence.properties");
        return Signal.ALL.stream()
                .collect(Collectors.toMap(signal -> signal, signal -> requireNonNull(file.get(signal.name()))));
    }

    private double chance(Signals signals, boolean ofChange) {
        double logit = 0;
        for (Map.Entry<Signal, Double> weight : weights.entrySet()) {
            logit += weight.getKey().isOfChange() == ofChange ? weight.getValue() * signals.get(weight.getKey()) : 0;
        }
        return Logistic.of(logit);
    }
}

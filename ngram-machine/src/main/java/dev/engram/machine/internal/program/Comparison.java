package dev.engram.machine.internal.program;

import dev.engram.index.internal.facts.Terms;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What a step makes of the first answers of two others. Those that choose take a name before each: {@code (lesser "Ana" v1 "Ben" v3)}. */
public enum Comparison {
    /** Chooses the name with the smaller number, or the earlier date. */
    LESSER,
    GREATER,
    /** Chooses the name whose answer is yes. */
    WHICHEVER,
    /** Whether both answers are yes. */
    BOTH,
    /** Whether the two steps have an answer in common. */
    AGREE;

    String function() {
        return name().toLowerCase(Locale.ROOT);
    }

    int operands() {
        return compareTo(WHICHEVER) <= 0 ? 4 : 2;
    }

    /** Nothing, or {@link Truth#UNKNOWN}, if the answers do not decide it. */
    List<Value> apply(List<List<Value>> inputs) {
        return switch (this) {
            case BOTH -> List.of(both(inputs.get(0), inputs.get(1)));
            case AGREE -> List.of(agree(inputs.get(0), inputs.get(1)));
            default ->
                inputs.stream().anyMatch(List::isEmpty)
                        ? List.of()
                        : choose(inputs.stream().map(values -> values.get(0)).toList());
        };
    }

    private List<Value> choose(List<Value> named) {
        Value one = named.get(1);
        Value other = named.get(3);
        int order = this == WHICHEVER
                ? Double.compare(yes(one), yes(other))
                : Amounts.compare(one.symbol().text(), other.symbol().text()) * (this == LESSER ? -1 : 1);
        Value chosen = order > 0 ? one : other;
        if (order == 0 || (this == WHICHEVER && yes(chosen) == 0)) {
            return List.of();
        }
        return List.of(Value.derived(
                named.get(order > 0 ? 0 : 2).symbol(), this == WHICHEVER ? List.of(chosen) : List.of(one, other)));
    }

    private static double yes(Value truth) {
        return is(Truth.YES, truth) ? truth.confidence() : 0;
    }

    private static Value both(List<Value> one, List<Value> other) {
        List<Value> firsts =
                Stream.concat(one.stream().limit(1), other.stream().limit(1)).toList();
        return firsts.stream()
                .filter(value -> is(Truth.NO, value))
                .max(Comparator.comparingDouble(Value::confidence))
                .map(no -> Truth.NO.because(List.of(no)))
                .orElseGet(() -> firsts.size() == 2 && firsts.stream().allMatch(value -> is(Truth.YES, value))
                        ? Truth.YES.because(firsts)
                        : Truth.UNKNOWN.because(List.of()));
    }

    private static Value agree(List<Value> one, List<Value> other) {
        for (Value own : one) {
            for (Value theirs : other) {
                if (Terms.agree(own.symbol().text(), theirs.symbol().text())) {
                    return Truth.YES.because(List.of(own, theirs));
                }
            }
        }
        return one.isEmpty() || other.isEmpty()
                ? Truth.UNKNOWN.because(List.of())
                : Truth.NO.because(List.of(one.get(0), other.get(0)));
    }

    private static boolean is(Truth truth, Value value) {
        return value.symbol().equals(truth.symbol());
    }
}

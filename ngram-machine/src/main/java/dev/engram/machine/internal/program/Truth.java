package dev.engram.machine.internal.program;

import dev.engram.index.Symbol;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;

/** The result of a step that decides something. */
public enum Truth {
    YES,
    /** A fact says otherwise. */
    NO,
    /** A fact leaves it open. */
    MAYBE,
    /** No fact bears on it. A question gets no answer then. */
    UNKNOWN;

    @SuppressWarnings("ImmutableEnumChecker") // A symbol never changes.
    private final Symbol symbol = Symbol.of(name().toLowerCase(Locale.ROOT));

    public Symbol symbol() {
        return symbol;
    }

    /** As a value that rests on some others. */
    public Value because(List<Value> reasons) {
        return Value.derived(symbol, reasons);
    }

    /** Whether some values have one of the wanted symbols. */
    static Value compare(List<Value> values, Set<Symbol> wanted) {
        List<Value> holding = Executor.answers(values);
        List<Value> same = having(holding, wanted::contains);
        if (!same.isEmpty()) {
            return YES.because(same);
        }
        List<Value> open =
                having(holding, symbol -> Compound.EITHER.parts(symbol).stream().anyMatch(wanted::contains));
        if (!open.isEmpty()) {
            return MAYBE.because(open);
        }
        List<Value> against = holding.isEmpty() ? having(values, wanted::contains) : holding;
        return (against.isEmpty() ? UNKNOWN : NO).because(against);
    }

    private static List<Value> having(List<Value> values, Predicate<Symbol> test) {
        return values.stream().filter(value -> test.test(value.symbol())).toList();
    }
}

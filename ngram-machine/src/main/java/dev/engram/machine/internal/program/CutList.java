package dev.engram.machine.internal.program;

import java.util.AbstractList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A variable that may lack values. Those that it has are right, so a step may go on from them, but must conclude nothing
 * from what is absent.
 */
public final class CutList extends AbstractList<Value> {
    private final List<Value> values;
    private final Supplier<OptionalLong> counting;
    private @Nullable OptionalLong count;

    /** @param counting counts the symbols of the whole list without keeping its values, if it can */
    CutList(List<Value> values, Supplier<OptionalLong> counting) {
        this.values = values;
        this.counting = counting;
    }

    public static CutList of(List<Value> values) {
        return new CutList(values, OptionalLong::empty);
    }

    /** Of which not one value is known. */
    static CutList unknown() {
        return of(List.of());
    }

    /** How many distinct symbols the whole list has, if that can be told. */
    OptionalLong wholeCount() {
        if (count == null) {
            count = counting.get();
        }
        return count;
    }

    @Override
    public Value get(int index) {
        return values.get(index);
    }

    @Override
    public int size() {
        return values.size();
    }
}

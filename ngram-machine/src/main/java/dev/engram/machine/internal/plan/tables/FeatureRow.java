package dev.engram.machine.internal.plan.tables;

import dev.engram.machine.internal.cells.Day;
import dev.engram.machine.internal.cells.Measure;
import java.util.BitSet;
import java.util.stream.IntStream;

/** Gathers a fixed number of inputs for a network. */
final class FeatureRow {
    static final int OF_MEASURE = 10;

    /** The order of a column's amounts is judged by its first so many. */
    private static final int SAMPLE = 500;

    private final float[] values;
    private int size;

    FeatureRow(int count) {
        values = new float[count];
    }

    static float[] of(Measure measure, BitSet rows) {
        double[] amounts =
                measure.isUsable() ? measure.amounts(rows).limit(SAMPLE).toArray() : new double[0];
        boolean any = amounts.length > 0;
        return new FeatureRow(OF_MEASURE)
                .add(any)
                .add(measure.isPlain())
                .add(measure.isDate())
                .add(!measure.isFirst())
                .add(isTime(measure, rows))
                .add(any && measure.column().values().get(0).contains(":"))
                .add(any && amounts[0] == 1)
                .add(any && !measure.isDate() ? Math.log1p(Math.abs(amounts[amounts.length / 2])) / 8 : 0)
                .add(trend(measure, rows))
                .add(Math.abs(trend(measure, rows)) > 0.9)
                .toArray();
    }

    /** Whether its amounts are dates or years. */
    static boolean isTime(Measure measure, BitSet rows) {
        return measure.isDate()
                || (measure.isUsable() && measure.amounts(rows).limit(SAMPLE).allMatch(Day::isYear));
    }

    /** From 1 if the amounts only rise down the table, to −1 if they only fall. */
    static double trend(Measure measure, BitSet rows) {
        double[] amounts =
                measure.isUsable() ? measure.amounts(rows).limit(SAMPLE).toArray() : new double[0];
        return IntStream.range(1, amounts.length)
                .mapToDouble(i -> Math.signum(amounts[i] - amounts[i - 1]))
                .filter(sign -> sign != 0)
                .average()
                .orElse(0);
    }

    FeatureRow add(double value) {
        values[size++] = (float) value;
        return this;
    }

    FeatureRow add(boolean value) {
        return add(value ? 1 : 0);
    }

    FeatureRow add(float[] more) {
        System.arraycopy(more, 0, values, size, more.length);
        size += more.length;
        return this;
    }

    /** One input for each number below a count, of which the last also stands for all greater ones. */
    FeatureRow addOneOf(int number, int count) {
        values[size + Math.min(number, count - 1)] = 1;
        size += count;
        return this;
    }

    /** Those that were not added are 0. */
    float[] toArray() {
        return values;
    }
}
